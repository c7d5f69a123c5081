/* A touch screen: its first finger, and each finger by the kernel's slot. */
#include "pointer.h"

#define FINGER(number) "touch/" #number, "touch/" #number "/active"

enum {
    MAX_FINGERS = 10
};

/* A place and a button for each. */
static const char *const names[2 + 2 * MAX_FINGERS] = {
    "touch",   "touch/active", FINGER(0), FINGER(1), FINGER(2), FINGER(3),
    FINGER(4), FINGER(5),      FINGER(6), FINGER(7), FINGER(8), FINGER(9),
};

struct finger {
    bool down;
    double x;
    double y;
};

static int finger_count(const struct pointer *screen)
{
    int slots = libevdev_get_num_slots(screen->node->evdev);
    if (slots < 1)
        return 1;
    if (slots > MAX_FINGERS)
        return MAX_FINGERS;
    return slots;
}

static bool attach(struct pointer *screen)
{
    if (!(screen->node->verdict.roles & ROLE_TOUCHSCREEN))
        return false;
    struct device_info info = {.class_name = POINTER_CLASS, .inputs = names};
    info.input_count = 2 + 2 * (size_t)finger_count(screen);
    pointer_read_calibration(screen);
    screen->device = node_reader_add_device(screen->reader, info);
    return true;
}

static int slot_value(const struct pointer *screen, int slot, unsigned code)
{
    return libevdev_get_slot_value(screen->node->evdev, (unsigned)slot, code);
}

static double slot_axis(const struct pointer *screen, int slot, unsigned code)
{
    return input_node_fraction(screen->node, code, slot_value(screen, slot, code));
}

static struct finger read_finger(const struct pointer *screen, int slot)
{
    if (libevdev_get_num_slots(screen->node->evdev) < 1) {
        return (struct finger){
            .down = pointer_key(screen, BTN_TOUCH),
            .x = pointer_axis(screen, ABS_X),
            .y = pointer_axis(screen, ABS_Y),
        };
    }
    bool is_tracked = slot_value(screen, slot, ABS_MT_TRACKING_ID) >= 0;
    return (struct finger){
        .down = is_tracked && slot_value(screen, slot, ABS_MT_TOOL_TYPE) != MT_TOOL_PALM,
        .x = slot_axis(screen, slot, ABS_MT_POSITION_X),
        .y = slot_axis(screen, slot, ABS_MT_POSITION_Y),
    };
}

static void set_finger(const struct pointer *screen, const char *const *pair, struct finger finger)
{
    if (finger.down)
        pointer_set_place(screen, pair[0], finger.x, finger.y);
    pointer_set(screen, pair[1], finger.down);
}

/* A finger stays the first until it lifts, and then another that is down takes over. */
static void read_state(struct pointer *screen)
{
    struct finger first = read_finger(screen, screen->first_finger);
    for (int slot = 0; slot < finger_count(screen); slot++) {
        struct finger finger = read_finger(screen, slot);
        set_finger(screen, &names[2 + 2 * slot], finger);
        if (finger.down && !first.down) {
            first = finger;
            screen->first_finger = slot;
        }
    }
    set_finger(screen, names, first);
}

const struct pointer_kind touch_kind = {.attach = attach, .read = read_state};
