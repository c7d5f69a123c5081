/* The pen of a tablet or a screen. */
#include "pointer.h"

static const struct pen_input {
    const char *name;
    unsigned type;
    unsigned code;
} inputs[] = {
    {"pen", EV_ABS, ABS_X},
    {"pen/active", EV_KEY, BTN_TOOL_PEN},
    {"pen/tilt", EV_ABS, ABS_TILT_X},
    {"pen/pressure", EV_ABS, ABS_PRESSURE},
    {"pen/tip", EV_KEY, BTN_TOUCH},
    {"pen/eraser", EV_KEY, BTN_TOOL_RUBBER},
    {"pen/button/1", EV_KEY, BTN_STYLUS},
    {"pen/button/2", EV_KEY, BTN_STYLUS2},
    {"pen/button/3", EV_KEY, BTN_STYLUS3},
};

enum {
    INPUT_COUNT = sizeof inputs / sizeof inputs[0],
    FIRST_PLAIN_KEY = 4, /* from this row on, an input is simply the state of its key */
};

static bool attach(struct pointer *pen)
{
    const struct libevdev *evdev = pen->node->evdev;
    if (!(pen->node->verdict.roles & ROLE_PEN))
        return false;
    const char *names[INPUT_COUNT];
    struct device_info info = {.class_name = POINTER_CLASS, .inputs = names};
    for (const struct pen_input *input = inputs; input < inputs + INPUT_COUNT; input++) {
        if (libevdev_has_event_code(evdev, input->type, input->code))
            names[info.input_count++] = input->name;
    }
    pointer_read_calibration(pen);
    pen->device = node_reader_add_device(pen->reader, info);
    return true;
}

/* Returns -1 to 1. A range that includes 0 has upright there, even if its two sides differ. */
static double read_tilt(const struct pointer *pen, unsigned code)
{
    const struct input_absinfo *axis = libevdev_get_abs_info(pen->node->evdev, code);
    if (!axis)
        return 0;
    if (axis->minimum >= 0 || axis->maximum <= 0)
        return 2 * pointer_axis(pen, code) - 1;
    if (axis->value < 0)
        return axis->value / -(double)axis->minimum;
    return axis->value / (double)axis->maximum;
}

/* A tablet zeroes its axes as the pen leaves, so the place is left where it last was. */
static void read_state(struct pointer *pen)
{
    bool near = false;
    for (unsigned tool = BTN_TOOL_PEN; tool <= BTN_TOOL_AIRBRUSH; tool++)
        near |= pointer_key(pen, tool);
    if (near) {
        pointer_set_place(pen, "pen", pointer_axis(pen, ABS_X), pointer_axis(pen, ABS_Y));
        pointer_set(pen, "pen/active", true);
        pointer_set_pair(pen, "pen/tilt", read_tilt(pen, ABS_TILT_X),
                         0 - read_tilt(pen, ABS_TILT_Y));
        pointer_set(pen, "pen/pressure", pointer_axis(pen, ABS_PRESSURE));
    } else {
        pointer_set(pen, "pen/active", false);
        pointer_set_pair(pen, "pen/tilt", 0, 0);
        pointer_set(pen, "pen/pressure", 0);
    }
    for (size_t i = FIRST_PLAIN_KEY; i < INPUT_COUNT; i++)
        pointer_set(pen, inputs[i].name, near && pointer_key(pen, inputs[i].code));
}

const struct pointer_kind pen_kind = {.attach = attach, .read = read_state};
