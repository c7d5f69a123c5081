#include "pad_parts.h"

#include <math.h>

#include "mapping_choice.h"

enum {
    VENDOR_NINTENDO = 0x057e
};

static const double GRAVITY = 9.80665; /* in m/s² */
static const double RADIANS_PER_DEGREE = M_PI / 180;

/* An axis's resolution is its counts for one g, or for one degree a second. */
static bool has_sensor(const struct libevdev *evdev, unsigned first_axis)
{
    for (unsigned axis = first_axis; axis < first_axis + 3; axis++) {
        if (libevdev_get_abs_resolution(evdev, axis) <= 0)
            return false;
    }
    return true;
}

/* Our axes point right, up and at the player. Nintendo's point away, left and up. */
static void read_sensor(const struct node_pad *pad, const char *input, unsigned first_axis,
                        double unit)
{
    const struct input_node *node = pad->reader->node;
    if (!has_sensor(node->evdev, first_axis))
        return;
    double read[3];
    for (unsigned i = 0; i < 3; i++)
        read[i] = unit * libevdev_get_event_value(node->evdev, EV_ABS, first_axis + i) /
                  libevdev_get_abs_resolution(node->evdev, first_axis + i);
    union value value = {{read[0], read[1], read[2]}};
    if (node->facts.id.vendor == VENDOR_NINTENDO)
        value = (union value){{0 - read[1], read[2], 0 - read[0]}};
    pad->pad.host->set_value(pad->pad.host, pad->sense, input, &value);
}

static void read_motion(const struct node_pad *pad)
{
    read_sensor(pad, "gamepad/accel", ABS_X, GRAVITY);
    read_sensor(pad, "gamepad/gyro", ABS_RX, RADIANS_PER_DEGREE);
}

/* The kernel gives the first finger as a plain place too. */
static void read_touch(const struct node_pad *pad)
{
    const struct input_node *node = pad->reader->node;
    struct backend_host *host = pad->pad.host;
    bool is_down = libevdev_get_event_value(node->evdev, EV_KEY, BTN_TOUCH);
    host->set(host, pad->sense, "touchpad/active", is_down);
    if (!is_down)
        return;
    union value place = {0};
    for (unsigned axis = ABS_X; axis <= ABS_Y; axis++)
        place.numbers[axis] =
            input_node_fraction(node, axis, libevdev_get_event_value(node->evdev, EV_ABS, axis));
    host->set_value(host, pad->sense, "touchpad", &place);
}

static bool add_sense(struct node_pad *pad, struct device_info info)
{
    info.handle = &pad->pad;
    if (info.input_count > 0)
        pad->sense = node_reader_add_device(pad->reader, info);
    if (!pad->sense)
        return false;
    pad->read_sense(pad);
    pad->pad.host->interrupt(pad->pad.host, pad->sense);
    return true;
}

static bool add_motion(struct node_pad *pad, struct device_info info)
{
    const char *inputs[2];
    info.class_name = "spatial";
    info.inputs = inputs;
    if (has_sensor(pad->reader->node->evdev, ABS_X))
        inputs[info.input_count++] = "gamepad/accel";
    if (has_sensor(pad->reader->node->evdev, ABS_RX))
        inputs[info.input_count++] = "gamepad/gyro";
    pad->pad.numbers = (struct control_numbers){0};
    pad->read_sense = read_motion;
    return add_sense(pad, info);
}

static bool add_touchpad(struct node_pad *pad, struct device_info info)
{
    static const char *const inputs[] = {"touchpad", "touchpad/active"};
    pad->pad.numbers = (struct control_numbers){.buttons = {BTN_LEFT}, .button_count = 1};
    mapping_bind_key(&pad->pad.mapping, PAD_TOUCHPAD, BTN_LEFT);
    if (!pad->pad.is_gamepad || !node_pad_add_device(pad, info))
        return false;
    info.class_name = "cursor";
    info.inputs = inputs;
    info.input_count = SDL_arraysize(inputs);
    pad->read_sense = read_touch;
    add_sense(pad, info);
    return true;
}

static void number_after(struct pad *pad, const struct pad *earlier)
{
    pad->first_button += earlier->numbers.button_count;
    pad->first_axis += earlier->numbers.axis_count;
    pad->first_hat += earlier->numbers.hat_count;
}

static bool add_extras(struct node_pad *pad, const struct node_pad *main, struct device_info info)
{
    const struct input_node *own = pad->reader->node;
    number_after(&pad->pad, &main->pad);
    for (const struct input_node *node = node_list_first(); node != own; node = node->next) {
        const struct node_reader *reader = input_node_find_reader(node, pad->reader->host);
        bool is_sibling =
            node->verdict.roles == ROLE_PAD_EXTRAS && node->verdict.main == own->verdict.main;
        if (is_sibling && reader && reader->state)
            number_after(&pad->pad, reader->state);
    }
    if (pad->pad.is_gamepad)
        mapping_add_system_keys(&pad->pad.mapping, own->evdev);
    return node_pad_add_device(pad, info);
}

struct node_pad *pad_part_create(struct node_reader *reader, const struct node_pad *main)
{
    if (!main->pad.device)
        return NULL;
    struct node_pad *pad = node_pad_allocate(reader);
    if (!pad)
        return NULL;
    pad->model = main->model;
    pad->pad.is_gamepad = main->pad.is_gamepad;
    struct device_info info = {.whole = main->pad.device, .lacks_motors = true};
    bool added;
    if (reader->node->verdict.roles == ROLE_PAD_MOTION)
        added = add_motion(pad, info);
    else if (reader->node->verdict.roles == ROLE_PAD_TOUCHPAD)
        added = add_touchpad(pad, info);
    else
        added = add_extras(pad, main, info);
    if (added)
        return pad;
    free(pad);
    return NULL;
}
