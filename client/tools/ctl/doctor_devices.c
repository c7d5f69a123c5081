#include "doctor_devices.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "findings.h"
#include "json.h"
#include "node_roles.h"
#include "output.h"

enum {
    VENDOR_SONY = 0x054c,
    VENDOR_NINTENDO = 0x057e,
};

struct survey {
    json_t *findings;
    const json_t *backends;
    const json_t *devices;
    char *unread; /* a list of the keyboards and mice that the user may not read, or NULL */
};

static void tell_left_alone(const struct survey *survey, const struct node_facts *node,
                            const char *reason)
{
    add_finding(survey->findings, "devices", LEVEL_OK, NULL, "%s (%s) is left alone: %s",
                node->path, node->name, reason);
}

static void suggest_rule(const struct survey *survey, const struct node_facts *node,
                         const char *rule, const char *cost)
{
    char *fix = rule_fix(rule, cost);
    add_finding(survey->findings, "devices", LEVEL_NOTE, fix,
                "you may not read %s (%s), so games do not get it as a device of its own",
                node->path, node->name);
    free(fix);
}

static void examine_hidraw(const struct survey *survey, const struct node_facts *node)
{
    bool has_more = node->id.vendor == VENDOR_SONY || node->id.vendor == VENDOR_NINTENDO;
    if (!has_more || !*node->hidraw || access(node->hidraw, R_OK | W_OK) == 0)
        return;
    char *fix = rule_fix("pads", "your programs can then command the pad");
    add_finding(survey->findings, "devices", LEVEL_NOTE, fix,
                "you may not open %s, so %s has no player lights, gyro or touchpad", node->hidraw,
                node->name);
    free(fix);
}

static void examine_pad(const struct survey *survey, const struct node_facts *node)
{
    char *fix = format_text("sudo setfacl -m u:%u:rw %s  # or log in at the machine's own seat, "
                            "whose user gets every pad",
                            (unsigned)getuid(), node->path);
    if (access(node->path, R_OK | W_OK) != 0)
        add_finding(survey->findings, "devices", LEVEL_PROBLEM, fix, "you may not open %s (%s)",
                    node->path, node->name);
    else
        add_finding(survey->findings, "devices", LEVEL_OK, NULL, "%s (%s) can be read", node->path,
                    node->name);
    examine_hidraw(survey, node);
    free(fix);
}

static void add_to_unread(struct survey *survey, const struct node_facts *node)
{
    char *longer;
    if (survey->unread)
        longer = format_text("%s, %s (%s)", survey->unread, node->path, node->name);
    else
        longer = format_text("%s (%s)", node->path, node->name);
    free(survey->unread);
    survey->unread = longer;
}

static void examine_unreadable(struct survey *survey, const struct node_facts *node,
                               struct node_verdict verdict)
{
    bool may_be_gun =
        verdict.roles == ROLE_DESKTOP_POINTER && !code_set_has(&node->keys, BTN_TOUCH);
    if (may_be_gun || (verdict.roles & (ROLE_PEN | ROLE_TOUCHSCREEN)))
        suggest_rule(survey, node, "cursors",
                     "your programs can then see all that is written or touched");
    else if (verdict.reason)
        tell_left_alone(survey, node, verdict.reason);
    else if (verdict.roles & ROLE_JOYSTICK)
        suggest_rule(survey, node, "pedals", "your programs can then read it");
    else if (verdict.roles & (ROLE_PAD_MOTION | ROLE_PAD_TOUCHPAD))
        tell_left_alone(survey, node, "you may not read it; its pad may give the same on hidraw");
    else if (verdict.roles & ROLE_PAD_EXTRAS)
        suggest_rule(survey, node, "keyboards", "all of your programs can then see every key");
    else
        add_to_unread(survey, node);
}

static const char *backend_for(unsigned roles)
{
    if (roles & (ROLE_KEYBOARD | ROLE_MOUSE | ROLE_MEDIA_KEYS))
        return "evdev";
    if (roles & (ROLE_PEN | ROLE_TOUCHSCREEN))
        return "cursor";
    return "sdl";
}

/* The service does not list a part, so that is read if its main node is. */
static void examine_readable(const struct survey *survey, const struct node_facts *node,
                             struct node_verdict verdict)
{
    const struct node_facts *main_node = verdict.main ? verdict.main : node;
    if (find_by(survey->devices, "node", main_node->path))
        return;
    if (verdict.reason) {
        tell_left_alone(survey, node, verdict.reason);
        return;
    }
    if (!survey->devices)
        return;
    const char *backend = backend_for(verdict.roles);
    if (!list_has_text(survey->backends, backend)) {
        char *reason = format_text("the %s backend is not running", backend);
        tell_left_alone(survey, node, reason);
        free(reason);
    } else if (strcmp(backend, "evdev") == 0 && find_by(survey->devices, "backend", "x11")) {
        tell_left_alone(survey, node, "games get it through the X server, with the others");
    } else if (!(verdict.roles & ROLE_JOYSTICK)) {
        tell_left_alone(survey, node, "the service does not have it; its log may say why");
    }
}

/* Desktops give the seat's user what udev has tagged as a joystick, and pedals may lack the tag. */
static void examine_node(struct survey *survey, const struct node_facts *node,
                         struct node_verdict verdict)
{
    bool has_buttons = !node_has_only_axes(node);
    bool is_pad = (verdict.roles & ROLE_JOYSTICK) && has_buttons;
    /*
     * Games open a virtual pad themselves, but only the desktop opens the keyboard and the mouse.
     */
    bool is_virtual_pad = node_is_emulated(node) && code_set_has(&node->keys, BTN_GAMEPAD);
    if (is_pad || (is_virtual_pad && access(node->path, R_OK | W_OK) != 0))
        examine_pad(survey, node);
    if (access(node->path, R_OK) == 0)
        examine_readable(survey, node, verdict);
    else if (!is_pad)
        examine_unreadable(survey, node, verdict);
}

static void tell_of_unread(const struct survey *survey)
{
    char *fix = rule_fix("keyboards", "all of your programs can then see every key");
    add_finding(survey->findings, "devices", LEVEL_NOTE, fix,
                "you may not read %s, so games get one keyboard and one mouse, from X11 or their "
                "own window",
                survey->unread);
    free(fix);
}

static void tell_of_unknown_pads(const struct survey *survey)
{
    for (size_t i = 0; i < json_array_size(survey->devices); i++) {
        const json_t *device = json_array_get(survey->devices, i);
        if (!text_is(device, "mapping", "missing"))
            continue;
        char *id = shell_word(member_text(device, "device"));
        char *fix = format_text("interactctl map %s", id);
        add_finding(survey->findings, "devices", LEVEL_NOTE, fix,
                    "%s looks like a pad, but its buttons are not known, so games get it as a "
                    "raw joystick",
                    member_text(device, "name"));
        free(fix);
        free(id);
    }
}

/* Returns how many there are. The caller frees the array. */
static size_t read_nodes(struct node_facts **out_nodes)
{
    glob_t paths = {0};
    glob("/dev/input/event[0-9]", 0, NULL, &paths);
    glob("/dev/input/event[0-9][0-9]", GLOB_APPEND, NULL, &paths);
    glob("/dev/input/event[0-9][0-9][0-9]*", GLOB_APPEND, NULL, &paths);
    struct node_facts *nodes = checked(calloc(paths.gl_pathc + 1, sizeof *nodes));
    struct udev *udev = checked(udev_new());
    size_t count = 0;
    for (size_t i = 0; i < paths.gl_pathc; i++)
        count += node_facts_read(udev, paths.gl_pathv[i], &nodes[count]);
    udev_unref(udev);
    globfree(&paths);
    *out_nodes = nodes;
    return count;
}

void examine_devices(json_t *findings, const json_t *backends, const json_t *devices)
{
    struct survey survey = {.findings = findings, .backends = backends, .devices = devices};
    struct node_facts *nodes;
    size_t count = read_nodes(&nodes);
    const struct node_facts **all = checked(calloc(count + 1, sizeof(struct node_facts *)));
    for (size_t i = 0; i < count; i++)
        all[i] = &nodes[i];
    for (size_t i = 0; i < count; i++)
        examine_node(&survey, &nodes[i], node_judge(&nodes[i], all, count));
    tell_of_unknown_pads(&survey);
    if (survey.unread)
        tell_of_unread(&survey);
    if (count == 0)
        add_finding(findings, "devices", LEVEL_NOTE, NULL,
                    "the kernel shows no input device here, as in a container");
    free(survey.unread);
    free(all);
    free(nodes);
}
