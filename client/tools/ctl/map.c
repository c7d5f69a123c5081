/* interactctl map: the wizard of pad_wizard.h on a terminal. */
#include <ctype.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "changes.h"
#include "commands.h"
#include "connect.h"
#include "devices.h"
#include "json.h"
#include "output.h"
#include "pad_wizard.h"
#include "wait.h"

enum {
    SESSION = CONNECT_SESSION | CONNECT_UNASSIGNED
};

/* Choosing the device. */

static bool can_be_mapped(const json_t *device)
{
    return json_object_get(device, "mapping") || text_is(device, "class", "sdl-joystick");
}

/* Returns NULL unless exactly one device has that kind of mapping. */
static const json_t *find_only(const json_t *devices, const char *mapping)
{
    const json_t *only = find_by(devices, "mapping", mapping);
    for (size_t i = 0; i < json_array_size(devices); i++) {
        const json_t *device = json_array_get(devices, i);
        if (device != only && text_is(device, "mapping", mapping))
            return NULL;
    }
    return only;
}

/* The end of a press counts, since a button that is stuck has none. */
static bool releases_button(const interact_data *values)
{
    for (size_t i = 0; i < interact_data_count(values); i++) {
        const interact_data *value = interact_data_at(values, i);
        if (interact_data_get_type(value) == INTERACT_DATA_BOOL && !interact_data_bool(value))
            return true;
    }
    return false;
}

/* Returns the id of the pad, for the caller to free; or NULL after printing an error. */
static char *await_press(interact_client *client)
{
    if (!call_for_effect(client, "device.record", NULL))
        return NULL;
    fputs("Press a button on the pad that you want to map.\n", stderr);
    json_t *ids = checked(json_object());
    char *id = NULL;
    while (!id && wait_poll(client)) {
        FOR_EACH_EVENT (event, client) {
            json_t *line = event_to_json(event);
            const char *device = member_text(line, "device");
            bool is_pad =
                text_is(line, "class", "gamepad") || text_is(line, "class", "sdl-joystick");
            if (is_pad && !json_object_get(line, "part_of"))
                json_object_set_new(ids, device, json_true());
            if (!id && flag_at(ids, device) &&
                releases_button(interact_data_get(interact_event_data(event), "values")))
                id = format_text("%s", device);
            json_decref(line);
        }
        if (!id)
            wait_for_news(client, INFINITY);
    }
    json_decref(ids);
    return id;
}

static char *choose_among(const struct arguments *arguments, interact_client *client,
                          const json_t *devices)
{
    const json_t *device = find_only(devices, "missing");
    if (arguments->operands[0])
        device = find_device(devices, arguments->operands[0]);
    if (device)
        return format_text("%s", member_text(device, "device"));
    if (arguments->operands[0] || !devices)
        return NULL;
    for (size_t i = 0; i < json_array_size(devices); i++) {
        if (can_be_mapped(json_array_get(devices, i)))
            return await_press(client);
    }
    complain(
        "no pad or joystick is plugged in; if one is, `interactctl doctor` says what is wrong");
    return NULL;
}

/* Returns the id, for the caller to free; or NULL after printing an error. */
static char *choose_device(const struct arguments *arguments)
{
    interact_client *client = connect_client(arguments, SESSION);
    json_t *devices = call(client, "device.list", NULL);
    char *id = choose_among(arguments, client, devices);
    json_decref(devices);
    interact_disconnect(client);
    return id;
}

/* The questions. */

struct dialogue {
    interact_client *client;
    struct pad_wizard *wizard;
    bool has_keyboard; /* standard input has not ended */
    char typed;        /* the first letter of the line so far, or 0 */
    unsigned shown_remarks;
    const char *shown_request;
};

static void show(struct dialogue *dialogue)
{
    struct pad_wizard_view view = pad_wizard_view(dialogue->wizard);
    bool has_remark = view.remark_count != dialogue->shown_remarks;
    if (!has_remark && view.request == dialogue->shown_request)
        return;
    if (has_remark)
        fprintf(stderr, "        %s\n", view.remark);
    if (view.state == PAD_WIZARD_ASKING)
        fprintf(stderr, "%2d/%d   %s\n", view.step + 1, view.step_count, view.request);
    else if (view.state == PAD_WIZARD_REVIEW)
        fprintf(stderr, "%s Enter does that too.\n", view.request);
    else if (view.state == PAD_WIZARD_UNPLUGGED)
        fprintf(stderr, "%s\n", view.request);
    dialogue->shown_remarks = view.remark_count;
    dialogue->shown_request = view.request;
}

static void obey(struct pad_wizard *wizard, char letter)
{
    bool is_review = pad_wizard_view(wizard).state == PAD_WIZARD_REVIEW;
    if (letter == 'b')
        pad_wizard_back(wizard, wait_now());
    else if (letter == 'd' || (!letter && is_review))
        pad_wizard_finish(wizard, wait_now());
    else if (!letter)
        pad_wizard_skip(wizard, wait_now());
    else
        fputs("Enter alone skips, b goes back, and d skips all the rest.\n", stderr);
}

static void read_keyboard(struct dialogue *dialogue)
{
    char c;
    if (read(STDIN_FILENO, &c, 1) != 1) {
        dialogue->has_keyboard = false;
    } else if (c == '\n') {
        obey(dialogue->wizard, dialogue->typed);
        dialogue->typed = 0;
    } else if (!dialogue->typed && !isspace((unsigned char)c)) {
        dialogue->typed = (char)tolower((unsigned char)c);
    }
}

static bool take_events(struct dialogue *dialogue)
{
    if (!wait_poll(dialogue->client))
        return false;
    FOR_EACH_EVENT (event, dialogue->client) {
        json_t *line = event_to_json(event);
        pad_wizard_hear(dialogue->wizard, line, wait_now());
        json_decref(line);
        show(dialogue);
    }
    return true;
}

static bool converse(struct dialogue *dialogue)
{
    bool has_input = false;
    while (take_events(dialogue)) {
        if (has_input)
            read_keyboard(dialogue);
        pad_wizard_tick(dialogue->wizard, wait_now());
        show(dialogue);
        if (pad_wizard_view(dialogue->wizard).state == PAD_WIZARD_ACCEPTED)
            return true;
        double deadline = pad_wizard_deadline(dialogue->wizard);
        has_input = false;
        if (dialogue->has_keyboard)
            has_input = wait_for_news_or_input(dialogue->client, deadline);
        else
            wait_for_news(dialogue->client, deadline);
    }
    return false;
}

static void introduce(const json_t *begun)
{
    char *name = make_printable(format_text("%s", member_text(begun, "name")));
    fprintf(stderr,
            "Mapping \"%s\". Press each control, and let it go.\n"
            "  To skip one:   Enter; or hold the bottom face button; or wait %g seconds\n"
            "  To go back:    b and Enter; or hold the right face button\n"
            "  To end early:  d and Enter; or Ctrl+C, which saves nothing\n\n",
            name, PAD_WIZARD_WAIT_SECONDS);
    free(name);
}

/* Returns the result of the save, or NULL after printing an error. */
static json_t *map_device(interact_client *client, const char *id)
{
    json_t *begun = call(client, "mapping.begin", json_pack("{ss}", "device", id));
    if (!begun)
        return NULL;
    struct dialogue dialogue = {client, pad_wizard_create(begun), .has_keyboard = true};
    json_t *result = NULL;
    if (call_for_effect(client, "device.record", NULL)) {
        introduce(begun);
        if (converse(&dialogue))
            result = call(client, "mapping.save", pad_wizard_mapping(dialogue.wizard));
    }
    pad_wizard_destroy(dialogue.wizard);
    json_decref(begun);
    return result;
}

static void print_saved(const json_t *result)
{
    print_line("Saved in %s. Games have the pad now.", member_text(result, "file"));
    print_replaced(result);
}

/* Forgetting. */

static void print_forgotten(const json_t *result)
{
    print_removed(result);
}

/* A GUID names a model that need not be plugged in. Returns NULL after printing an error. */
static const char *choose_guid(const json_t *devices, const char *text)
{
    if (text && strlen(text) == 32 && strspn(text, "0123456789abcdefABCDEF") == 32)
        return text;
    const json_t *device = text ? find_device(devices, text) : find_only(devices, "own");
    if (device && can_be_mapped(device))
        return member_text(device, "guid");
    if (device)
        complain("\"%s\" is no pad or joystick", text);
    else if (!text && find_by(devices, "mapping", "own"))
        complain("several pads have a mapping of yours; name one that `interactctl devices` shows");
    else if (!text && devices)
        complain("no pad that is plugged in has a mapping of yours; for another, give its GUID");
    return NULL;
}

static int forget(const struct arguments *arguments)
{
    interact_client *client = connect_client(arguments, 0);
    json_t *devices = call(client, "device.list", NULL);
    const char *guid = choose_guid(devices, arguments->operands[0]);
    json_t *result = NULL;
    if (guid)
        result = call(client, "mapping.forget", json_pack("{ss}", "guid", guid));
    json_decref(devices);
    return answer(arguments, client, result, print_forgotten);
}

int run_map(const struct arguments *arguments)
{
    if (arguments->texts[FLAG_FORGET])
        return forget(arguments);
    char *id = choose_device(arguments);
    if (!id)
        return EXIT_FAILURE;
    interact_client *client = connect_client(arguments, SESSION);
    json_t *result = map_device(client, id);
    free(id);
    return answer(arguments, client, result, print_saved);
}
