#include "uinput_node.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "node_roles.h"

#define UINPUT_PATH "/dev/uinput"

static bool enable_codes(int fd, unsigned type, unsigned long request, const struct code_set *codes)
{
    if (code_set_count(codes, 0, KEY_MAX) == 0)
        return true;
    for (unsigned code = 0; code < KEY_CNT; code++) {
        if (code_set_has(codes, code) && ioctl(fd, request, code) != 0)
            return false;
    }
    return ioctl(fd, UI_SET_EVBIT, type) == 0;
}

/* They have no fuzz and no flat, so that the kernel and the game add no second dead zone. */
static bool enable_axes(int fd, const struct uinput_model *model)
{
    for (size_t i = 0; i < model->axis_count; i++) {
        const struct uinput_axis *axis = &model->axes[i];
        struct uinput_abs_setup setup = {
            .code = axis->code,
            .absinfo = {.minimum = axis->lowest, .maximum = axis->highest},
        };
        if (ioctl(fd, UI_ABS_SETUP, &setup) != 0)
            return false;
    }
    return model->axis_count == 0 || ioctl(fd, UI_SET_EVBIT, EV_ABS) == 0;
}

/* Returns false with errno set. */
static bool make_device(int fd, const struct uinput_model *model)
{
    char port[64];
    snprintf(port, sizeof port, VIRTUAL_PORT "%s", model->port);
    struct uinput_setup setup = {.id = model->id, .ff_effects_max = model->effect_count};
    snprintf(setup.name, sizeof setup.name, "%s", model->name);
    return enable_codes(fd, EV_KEY, UI_SET_KEYBIT, &model->keys) &&
           enable_codes(fd, EV_REL, UI_SET_RELBIT, &model->relative_axes) &&
           enable_codes(fd, EV_LED, UI_SET_LEDBIT, &model->lights) &&
           enable_codes(fd, EV_FF, UI_SET_FFBIT, &model->effects) && enable_axes(fd, model) &&
           ioctl(fd, UI_SET_PHYS, port) == 0 && ioctl(fd, UI_DEV_SETUP, &setup) == 0 &&
           ioctl(fd, UI_DEV_CREATE) == 0;
}

static bool find_path(struct uinput_node *node)
{
    char name[32] = "";
    if (ioctl(node->fd, UI_GET_SYSNAME(sizeof name - 1), name) < 0)
        return false;
    char pattern[96];
    snprintf(pattern, sizeof pattern, "/sys/devices/virtual/input/%s/event*", name);
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0)
        return false;
    snprintf(node->path, sizeof node->path, "/dev/input%s", strrchr(found.gl_pathv[0], '/'));
    globfree(&found);
    return true;
}

bool uinput_is_accessible(void)
{
    return access(UINPUT_PATH, R_OK | W_OK) == 0;
}

static bool explain_failure_to_open(int error, struct failure *failure)
{
    enum failure_code code = FAILURE_FILE;
    if (error == EACCES)
        code = FAILURE_FORBIDDEN;
    return fail(failure, code,
                "cannot open " UINPUT_PATH ", which makes the virtual devices: %s; "
                "`interactctl doctor` names the fix",
                strerror(error));
}

static bool set_up(struct uinput_node *node, const struct uinput_model *model,
                   struct failure *failure)
{
    if (!make_device(node->fd, model))
        return fail(failure, FAILURE_FILE, "cannot make the virtual device \"%s\": %s", model->name,
                    strerror(errno));
    if (!find_path(node))
        return fail(failure, FAILURE_FILE,
                    "cannot make the virtual device \"%s\": /sys shows no event node for it",
                    model->name);
    return true;
}

bool uinput_node_init(struct uinput_node *node, struct backend_host *host,
                      const struct uinput_model *model, struct failure *failure)
{
    host->warn_of_delay(host);
    *node = (struct uinput_node){.host = host};
    node->fd = open(UINPUT_PATH, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (node->fd < 0)
        return explain_failure_to_open(errno, failure);
    if (!set_up(node, model, failure)) {
        close(node->fd);
        return false;
    }
    node->guard = host->guard(host, node->fd, GUARD_DEVICE, model->on_release, model->data);
    return true;
}

/*
 * The last close removes the device. UI_DEV_DESTROY would too, but it holds a lock that a game may
 * be waiting for in the middle of an upload, and then waits for that game. We close first,
 * so that the slow part falls to the guard.
 */
void uinput_node_finish(struct uinput_node *node)
{
    close(node->fd);
    node->host->unguard(node->guard);
}

static void write_queue(struct uinput_node *node)
{
    size_t size = node->queued_count * sizeof node->queue[0];
    node->queued_count = 0;
    if (size == 0 || write(node->fd, node->queue, size) >= 0 || node->has_failed)
        return;
    node->has_failed = true;
    node->host->log(node->host, "%s refuses its input: %s", node->path, strerror(errno));
}

void uinput_node_queue(struct uinput_node *node, uint16_t type, uint16_t code, int value)
{
    if (node->queued_count == MAX_QUEUED_EVENTS)
        write_queue(node);
    node->queue[node->queued_count++] =
        (struct input_event){.type = type, .code = code, .value = value};
    node->has_open_report = type != EV_SYN;
}

void uinput_node_end_report(struct uinput_node *node)
{
    if (node->has_open_report)
        uinput_node_queue(node, EV_SYN, SYN_REPORT, 0);
}

void uinput_node_send(struct uinput_node *node)
{
    uinput_node_end_report(node);
    write_queue(node);
}
