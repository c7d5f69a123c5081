#include "gestures.h"

#include "alloc.h"
#include "hand.h"

struct gestures {
    struct hand hands[2];
    uint16_t joints[2][JOINT_COUNT]; /* indexes of inputs */
    uint16_t results[2][GESTURE_COUNT];
    uint16_t sources[2];
    nanoseconds controller_until[2]; /* a hand counts as on its controller before this time */
};

/* The other devices that a hand's supplier has. Either may be NULL. */
struct companions {
    const struct device *poses;
    const struct device *controllers;
};

static uint16_t index_of(const struct device *device, int side, const char *input)
{
    char name[MAX_NAME];
    int length = snprintf(name, sizeof name, "%s/%s", side ? "right" : "left", input);
    return input_find(device->device_class, name, (size_t)length, NULL);
}

static bool is_of_class(const struct device *device, const char *name)
{
    return strcmp(device->device_class->name, name) == 0;
}

void gestures_attach(struct device *device)
{
    if (!is_of_class(device, "hand"))
        return;
    struct gestures *gestures = alloc_zeroed(1, sizeof *gestures);
    for (int side = 0; side < 2; side++) {
        bool has_joints = false;
        for (size_t i = 0; i < JOINT_COUNT; i++) {
            gestures->joints[side][i] = index_of(device, side, joint_names[i]);
            has_joints |= device->inputs[gestures->joints[side][i]].present;
        }
        for (size_t i = 0; i < GESTURE_COUNT; i++) {
            gestures->results[side][i] = index_of(device, side, gesture_names[i]);
            device->inputs[gestures->results[side][i]].present |= has_joints;
        }
        device->inputs[index_of(device, side, "stick/x")].present |= has_joints;
        device->inputs[index_of(device, side, "stick/y")].present |= has_joints;
        gestures->sources[side] = index_of(device, side, "source");
    }
    device->stage_data = gestures;
}

static bool is_held_button(const struct device *device, uint16_t index)
{
    return device->device_class->inputs[index].type == VALUE_BUTTON &&
           device->inputs[index].value.numbers[0] != 0;
}

static struct companions find_companions(const struct service *service, const struct device *hands)
{
    struct companions companions = {0};
    for (size_t i = 0; i < service->device_count; i++) {
        const struct device *device = service->devices[i];
        if (device->owner != hands->owner || device->source != hands->source)
            continue;
        if (!companions.poses && is_of_class(device, "spatial"))
            companions.poses = device;
        else if (is_of_class(device, "xr"))
            companions.controllers = device;
    }
    return companions;
}

/*
 * Unless the supplier says where the joints come from, a controller's grip in that hand tells. A
 * short gap in that grip's tracking does not turn the fingers round the controller into a fist.
 */
static bool holds_controller(const struct device *device, int side, struct companions companions)
{
    struct gestures *gestures = device->stage_data;
    const char *source = value_text(&device->inputs[gestures->sources[side]].value);
    if (*source)
        return strcmp(source, "controller") == 0;
    if (!companions.controllers || !companions.poses)
        return false;
    uint16_t grip = index_of(companions.poses, side, "grip");
    if (value_pose_is_tracked(&companions.poses->inputs[grip].value))
        gestures->controller_until[side] = device->time + LONGEST_GAP;
    return device->time < gestures->controller_until[side];
}

static union value head_of(const struct device *poses)
{
    if (!poses)
        return value_rest;
    return device_get(poses, input_find(poses->device_class, "head", strlen("head"), NULL));
}

/* A gesture whose joints are lost is released once. After that, the supplier may set it itself. */
static void follow_side(struct device *device, int side, struct companions companions)
{
    struct gestures *gestures = device->stage_data;
    struct hand *hand = &gestures->hands[side];
    struct hand_sample sample = {
        .head = head_of(companions.poses),
        .time = device->time,
        .holds_controller = holds_controller(device, side, companions),
    };
    for (size_t i = 0; i < JOINT_COUNT; i++)
        sample.joints[i] = device->inputs[gestures->joints[side][i]].value;
    bool was_known[GESTURE_COUNT];
    memcpy(was_known, hand->known, sizeof was_known);
    hand_follow(hand, side, &sample);
    device->interrupted |= hand->has_called_off;

    for (size_t i = 0; i < GESTURE_COUNT; i++) {
        uint16_t index = gestures->results[side][i];
        bool lost = was_known[i] && !hand->known[i];
        if (lost && is_held_button(device, index))
            device->interrupted = true;
        if (lost || hand->known[i])
            device_set(device, index, &hand->gestures[i], sample.time);
    }
}

void gestures_follow(const struct service *service, struct device *device)
{
    struct companions companions = find_companions(service, device);
    for (int side = 0; side < 2; side++)
        follow_side(device, side, companions);
}
