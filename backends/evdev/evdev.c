/* Keyboards and mice, straight from the kernel, where the user may read them. */
#include <stdlib.h>

#include "desk_grab.h"
#include "keyboard.h"
#include "mouse.h"
#include "node_set.h"

/* A node may be a keyboard, a mouse, or both. */
struct desk_node {
    struct backend_host *host;
    struct keyboard keyboard;
    struct mouse mouse;
    struct desk_grab grab;
};

static bool wants(const struct node_reader *reader)
{
    unsigned roles = reader->node->verdict.roles;
    if (roles & ROLE_MEDIA_KEYS)
        return node_reader_main_state(reader) != NULL;
    return roles & (ROLE_KEYBOARD | ROLE_MOUSE);
}

/* Returns the device that the node's keys are a part of, or NULL if they are a keyboard. */
static struct device *find_whole(const struct desk_node *desk, const struct node_reader *reader)
{
    if (reader->node->verdict.roles & ROLE_KEYBOARD)
        return NULL;
    const struct desk_node *main = node_reader_main_state(reader);
    if (!main)
        return desk->mouse.device;
    if (main->keyboard.reader->node->verdict.roles & ROLE_KEYBOARD)
        return main->keyboard.device;
    return main->mouse.device;
}

static void *attach(struct node_reader *reader)
{
    struct desk_node *desk = calloc(1, sizeof *desk);
    if (!desk)
        return NULL;
    desk->host = reader->host;
    desk_grab_init(&desk->grab, reader);
    desk->grab.keyboard.leds = &desk->keyboard.leds;
    if (reader->node->verdict.roles & ROLE_MOUSE)
        mouse_init(&desk->mouse, reader, &desk->grab.mouse);
    keyboard_init(&desk->keyboard, reader, find_whole(desk, reader), &desk->grab.keyboard);
    desk_grab_start(&desk->grab, desk->keyboard.device != NULL, desk->mouse.device != NULL);
    return desk;
}

static void handle_event(void *state, const struct input_event *event)
{
    struct desk_node *desk = state;
    keyboard_handle_event(&desk->keyboard, event);
    mouse_handle_event(&desk->mouse, event);
    desk_grab_handle_event(&desk->grab, event);
}

static void detach(void *state)
{
    struct desk_node *desk = state;
    desk->host->remove_device(desk->host, desk->keyboard.device);
    desk->host->remove_device(desk->host, desk->mouse.device);
    desk_grab_finish(&desk->grab);
    free(desk);
}

static void set_output(void *handle, const char *output, const union value *value)
{
    const struct desk_handle *device = handle;
    if (device->leds)
        leds_set(device->leds, output, value);
}

static void on_denial(struct node_set *set, const struct input_node *node)
{
    if (set->has_told_of_denial)
        return;
    set->has_told_of_denial = true;
    set->host->log(set->host,
                   "skipping %s and any other keyboard or mouse that you may not read; games get "
                   "them from X11 or their own window. To read them here, join the group "
                   "\"input\", which lets all of your programs see every key",
                   node->facts.path);
}

static bool is_full_pointer(const struct input_node *node)
{
    if (node->verdict.roles & ROLE_DESKTOP_POINTER)
        return true;
    return (node->verdict.roles & ROLE_MOUSE) && code_set_has(&node->facts.keys, BTN_LEFT) &&
           code_set_has(&node->facts.relative_axes, REL_X);
}

/* A pointer that another backend reads, such as a light gun, is no mouse that games would miss. */
static void tell_what_is_missing(struct node_set *set)
{
    bool misses_keyboard = false;
    bool misses_mouse = false;
    for (const struct input_node *node = node_list_first(); node; node = node->next) {
        if (!node->is_ready || input_node_is_read(node))
            continue;
        misses_keyboard |= node_is_full_keyboard(&node->facts);
        misses_mouse |= is_full_pointer(node);
    }
    set->host->set_partial(set->host, "keyboard", misses_keyboard);
    set->host->set_partial(set->host, "mouse", misses_mouse);
}

static void *evdev_create(struct backend_host *host)
{
    static const struct node_set_kind kind = {
        .reader = {.wants = wants, .attach = attach, .handle = handle_event, .detach = detach},
        .after_offers = tell_what_is_missing,
        .denied = on_denial,
    };
    return node_set_start(host, &kind);
}

const struct backend evdev_backend = {
    .name = "evdev",
    .create = evdev_create,
    .listen = node_set_listen,
    .destroy = node_set_destroy,
    .output = set_output,
    .set_exclusive = desk_grab_set_exclusive,
};
