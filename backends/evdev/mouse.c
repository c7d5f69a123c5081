#include "mouse.h"

#include <stdio.h>

enum {
    LAST_MOUSE_CODE = BTN_JOYSTICK - 1,
    FIRST_STRAY_NUMBER = LAST_MOUSE_CODE - BTN_MOUSE + 2, /* of buttons with other codes */
};

static const double FINE_STEPS_PER_NOTCH = 120;

/* The inputs for the relative axes. Those that no ordinary mouse has go by the kernel's code. */
static const char *const moves[REL_CNT] = {
    [REL_X] = "relative_move/x",
    [REL_Y] = "relative_move/y",
    [REL_Z] = "dial/2",
    [REL_RX] = "dial/3",
    [REL_RY] = "dial/4",
    [REL_RZ] = "dial/5",
    [REL_HWHEEL] = "scroll/x",
    [REL_DIAL] = "dial/7",
    [REL_WHEEL] = "scroll/y",
    [REL_MISC] = "dial/9",
    [REL_WHEEL_HI_RES] = "scroll/y",
    [REL_HWHEEL_HI_RES] = "scroll/x",
};

/* Most mice call their thumb buttons side and extra. Back and forward are then two more. */
static const char *find_name(const struct code_set *keys, unsigned code)
{
    switch (code) {
    case BTN_LEFT:
        return "left";
    case BTN_RIGHT:
        return "right";
    case BTN_MIDDLE:
        return "middle";
    case BTN_SIDE:
        return "back";
    case BTN_EXTRA:
        return "forward";
    case BTN_FORWARD:
        if (code_set_has(keys, BTN_EXTRA))
            return NULL;
        return "forward";
    case BTN_BACK:
        if (code_set_has(keys, BTN_SIDE))
            return NULL;
        return "back";
    default:
        return NULL;
    }
}

/* They count from 1 for the left one, as in SDL. */
static void name_buttons(struct mouse *mouse)
{
    const struct input_node *node = mouse->reader->node;
    unsigned next_stray = FIRST_STRAY_NUMBER;
    for (unsigned i = 0; i < KEY_CNT && next_stray <= MAX_MOUSE_BUTTONS; i++) {
        unsigned code = (BTN_MOUSE + i) % KEY_CNT;
        if (!code_set_has(&node->facts.keys, code) ||
            node_role_of_key(node->verdict.roles, code) != ROLE_MOUSE)
            continue;
        struct mouse_button *button = &mouse->buttons[mouse->button_count++];
        button->code = (uint16_t)code;
        const char *name = find_name(&node->facts.keys, code);
        unsigned number = i + 1;
        if (number >= FIRST_STRAY_NUMBER)
            number = next_stray++;
        if (name)
            snprintf(button->name, sizeof button->name, "button/%s", name);
        else
            snprintf(button->name, sizeof button->name, "button/%u", (uint8_t)number);
    }
}

void mouse_init(struct mouse *mouse, const struct node_reader *reader, void *handle)
{
    *mouse = (struct mouse){.reader = reader};
    name_buttons(mouse);
    const struct code_set *axes = &reader->node->facts.relative_axes;
    const char *names[MAX_MOUSE_BUTTONS + REL_CNT];
    struct device_info info = {
        .class_name = "mouse",
        .is_minor = code_set_count(axes, REL_X, REL_Y) == 0,
        .handle = handle,
        .inputs = names,
    };
    for (size_t i = 0; i < mouse->button_count; i++)
        names[info.input_count++] = mouse->buttons[i].name;
    for (unsigned code = 0; code < REL_CNT; code++) {
        if (moves[code] && code_set_has(axes, code))
            names[info.input_count++] = moves[code];
    }
    mouse->device = node_reader_add_device(reader, info);
}

static void set(const struct mouse *mouse, const char *input, double value)
{
    mouse->reader->host->set(mouse->reader->host, mouse->device, input, value);
}

static void take_move(struct mouse *mouse, unsigned code, int steps)
{
    if (code == REL_WHEEL || code == REL_HWHEEL)
        mouse->wheels[code == REL_HWHEEL].notches += steps;
    else if (code == REL_WHEEL_HI_RES || code == REL_HWHEEL_HI_RES)
        mouse->wheels[code == REL_HWHEEL_HI_RES].fine_steps += steps;
    else if (code == REL_Y)
        set(mouse, moves[code], -(double)steps); /* the kernel has down as positive */
    else if (code < REL_CNT && moves[code])
        set(mouse, moves[code], steps);
}

static int sign_of(double number)
{
    return (number > 0) - (number < 0);
}

/*
 * A fine wheel tells of each notch twice: in fine steps, and then as a whole. Some mice declare
 * such a wheel and send only whole notches, so a notch counts unless fine steps have led up to it.
 */
static void report_wheel(const struct mouse *mouse, struct mouse_wheel *wheel, const char *input)
{
    if (wheel->fine_steps != 0) {
        set(mouse, input, wheel->fine_steps / FINE_STEPS_PER_NOTCH);
        wheel->told_finely = sign_of(wheel->fine_steps);
    } else if (wheel->notches != 0 && sign_of(wheel->notches) != wheel->told_finely) {
        set(mouse, input, wheel->notches);
    }
    if (wheel->notches != 0)
        wheel->told_finely = 0;
    wheel->notches = 0;
    wheel->fine_steps = 0;
}

void mouse_handle_event(struct mouse *mouse, const struct input_event *event)
{
    if (!mouse->device)
        return;
    for (size_t i = 0; event->type == EV_KEY && i < mouse->button_count; i++) {
        if (mouse->buttons[i].code == event->code)
            set(mouse, mouse->buttons[i].name, event->value != 0);
    }
    if (event->type == EV_REL)
        take_move(mouse, event->code, event->value);
    if (event->type == EV_SYN) {
        report_wheel(mouse, &mouse->wheels[0], "scroll/y");
        report_wheel(mouse, &mouse->wheels[1], "scroll/x");
    }
    node_reader_report(mouse->reader, mouse->device, event);
}
