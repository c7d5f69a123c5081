#include "virtual_desk.h"

#include <unistd.h>

#include "alloc.h"
#include "echoes.h"
#include "node_list.h"
#include "node_roles.h"
#include "uinput_node.h"

enum {
    FINE_STEPS_PER_NOTCH = 120
};

/* The sideways wheel, and the upright one. */
static const struct {
    uint16_t fine_steps;
    uint16_t notches;
} wheels[2] = {{REL_HWHEEL_HI_RES, REL_HWHEEL}, {REL_WHEEL_HI_RES, REL_WHEEL}};

struct virtual_desk {
    struct uinput_node keyboard;
    struct uinput_node mouse;
    struct backend_watch *light_watch;
    bool is_down[KEY_CNT];
    int down_count;
    int spare_steps[2]; /* of each wheel, which have not yet made a whole notch */
};

static void release_all(void *data)
{
    struct virtual_desk *desk = data;
    struct key_change changes[KEY_CNT];
    size_t count = 0;
    for (unsigned code = 0; code < KEY_CNT; code++) {
        if (desk->is_down[code])
            changes[count++] = (struct key_change){.code = (uint16_t)code};
    }
    virtual_desk_write_keys(desk, changes, count);
}

static bool make_keyboard(struct virtual_desk *desk, struct backend_host *host,
                          struct failure *failure)
{
    struct uinput_model model = {
        .name = VIRTUAL_KEYBOARD_NAME,
        .port = "keyboard",
        .id = {.bustype = BUS_VIRTUAL},
        .on_release = release_all,
        .data = desk,
    };
    for (unsigned code = KEY_ESC; code < KEY_CNT; code++) {
        if (code_is_keyboard_key(code))
            code_set_add(&model.keys, code);
    }
    for (unsigned code = LED_NUML; code <= LED_SCROLLL; code++)
        code_set_add(&model.lights, code);
    return uinput_node_init(&desk->keyboard, host, &model, failure);
}

static bool make_mouse(struct virtual_desk *desk, struct backend_host *host,
                       struct failure *failure)
{
    struct uinput_model model = {
        .name = VIRTUAL_MOUSE_NAME,
        .port = "mouse",
        .id = {.bustype = BUS_VIRTUAL},
        .on_release = release_all,
        .data = desk,
    };
    for (unsigned code = BTN_MOUSE; code_is_mouse_button(code); code++)
        code_set_add(&model.keys, code);
    for (unsigned code = 0; code < REL_CNT; code++) {
        if (code_is_mouse_axis(code))
            code_set_add(&model.relative_axes, code);
    }
    return uinput_node_init(&desk->mouse, host, &model, failure);
}

static bool make_devices(struct virtual_desk *desk, struct backend_host *host,
                         struct failure *failure)
{
    if (!make_keyboard(desk, host, failure))
        return false;
    if (make_mouse(desk, host, failure))
        return true;
    uinput_node_finish(&desk->keyboard);
    return false;
}

/* A desktop may light only the keyboard on which Caps Lock was pressed, which is now ours. */
static void pass_lights_back(void *data)
{
    const struct virtual_desk *desk = data;
    struct input_event event;
    while (read(desk->keyboard.fd, &event, sizeof event) == sizeof event) {
        if (event.type != EV_LED)
            continue;
        for (const struct input_node *node = node_list_first(); node; node = node->next)
            node_grab_set_light(node, event.code, event.value != 0);
    }
}

struct virtual_desk *virtual_desk_create(struct backend_host *host, struct failure *failure)
{
    struct virtual_desk *desk = alloc_zeroed(1, sizeof *desk);
    if (!make_devices(desk, host, failure)) {
        free(desk);
        return NULL;
    }
    desk->light_watch = host->watch(host, desk->keyboard.fd, pass_lights_back, desk);
    return desk;
}

void virtual_desk_destroy(struct virtual_desk *desk)
{
    if (!desk)
        return;
    release_all(desk);
    desk->keyboard.host->unwatch(desk->light_watch);
    uinput_node_finish(&desk->keyboard);
    uinput_node_finish(&desk->mouse);
    free(desk);
}

static bool is_modifier(unsigned code)
{
    static const uint16_t modifiers[] = {KEY_LEFTCTRL, KEY_RIGHTCTRL, KEY_LEFTSHIFT, KEY_RIGHTSHIFT,
                                         KEY_LEFTALT,  KEY_RIGHTALT,  KEY_LEFTMETA,  KEY_RIGHTMETA};
    for (size_t i = 0; i < COUNT_OF(modifiers); i++) {
        if (modifiers[i] == code)
            return true;
    }
    return false;
}

static bool is_news(const struct virtual_desk *desk, struct key_change change)
{
    if (!code_is_mouse_button(change.code) && !code_is_keyboard_key(change.code))
        return false;
    return desk->is_down[change.code] != change.is_down;
}

/*
 * To a reader, all of a report happens at once. So modifiers share none with other keys, and a key
 * changes only once in each.
 */
static bool fits_open_report(const struct uinput_node *node, unsigned code)
{
    for (size_t i = node->queued_count; i > 0 && node->queue[i - 1].type == EV_KEY; i--) {
        unsigned other = node->queue[i - 1].code;
        if (other == code || is_modifier(other) != is_modifier(code))
            return false;
    }
    return true;
}

void virtual_desk_write_keys(struct virtual_desk *desk, const struct key_change *changes,
                             size_t count)
{
    struct uinput_node *last = &desk->keyboard;
    for (size_t i = 0; i < count; i++) {
        struct key_change change = changes[i];
        if (!is_news(desk, change))
            continue;
        struct uinput_node *node = &desk->keyboard;
        if (code_is_mouse_button(change.code))
            node = &desk->mouse;
        if (node != last)
            uinput_node_send(last);
        last = node;
        if (!fits_open_report(node, change.code))
            uinput_node_end_report(node);
        uinput_node_queue(node, EV_KEY, change.code, change.is_down);
        desk->is_down[change.code] = change.is_down;
        desk->down_count += change.is_down ? 1 : -1;
        echoes_note_key(change.code, change.is_down);
    }
    uinput_node_send(last);
    desk->keyboard.host->set_holding(desk->keyboard.guard, desk->down_count > 0);
}

static void queue_move(struct virtual_desk *desk, uint16_t code, int64_t steps)
{
    if (steps != 0)
        uinput_node_queue(&desk->mouse, EV_REL, code, (int)steps);
}

void virtual_desk_move_mouse(struct virtual_desk *desk, const struct mouse_movement *movement)
{
    queue_move(desk, REL_X, movement->counts[0]);
    queue_move(desk, REL_Y, -(int64_t)movement->counts[1]); /* the kernel has down as positive */
    for (size_t i = 0; i < COUNT_OF(wheels); i++) {
        int64_t steps = (int64_t)desk->spare_steps[i] + movement->scroll[i];
        queue_move(desk, wheels[i].fine_steps, movement->scroll[i]);
        queue_move(desk, wheels[i].notches, steps / FINE_STEPS_PER_NOTCH);
        desk->spare_steps[i] = (int)(steps % FINE_STEPS_PER_NOTCH);
    }
    uinput_node_send(&desk->mouse);
    if (movement->counts[0] || movement->counts[1])
        echoes_note_motion(ECHO_MOVE);
    if (movement->scroll[0] || movement->scroll[1])
        echoes_note_motion(ECHO_SCROLL);
}
