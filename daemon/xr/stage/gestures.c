#include "gestures.h"

#include "alloc.h"
#include "hand.h"

struct gestures {
    struct hand hands[2];
    uint16_t joints[2][JOINT_COUNT]; /* indexes of inputs */
    uint16_t results[2][GESTURE_COUNT];
};

static uint16_t index_of(const struct device *device, int side, const char *input)
{
    char name[MAX_NAME];
    int length = snprintf(name, sizeof name, "%s/%s", side ? "right" : "left", input);
    return input_find(device->device_class, name, (size_t)length, NULL);
}

void gestures_attach(struct device *device)
{
    if (strcmp(device->device_class->name, "hand") != 0)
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
    }
    device->stage_data = gestures;
}

static bool is_held_button(const struct device *device, uint16_t index)
{
    return device->device_class->inputs[index].type == VALUE_BUTTON &&
           device->inputs[index].value.numbers[0] != 0;
}

/* A gesture whose joints are lost is released once. After that, the supplier may set it itself. */
static void follow_side(struct device *device, int side, nanoseconds now)
{
    struct gestures *gestures = device->stage_data;
    struct hand *hand = &gestures->hands[side];
    union value joints[JOINT_COUNT];
    for (size_t i = 0; i < JOINT_COUNT; i++)
        joints[i] = device->inputs[gestures->joints[side][i]].value;
    bool was_known[GESTURE_COUNT];
    memcpy(was_known, hand->known, sizeof was_known);
    hand_follow(hand, side, joints, now, false);

    for (size_t i = 0; i < GESTURE_COUNT; i++) {
        uint16_t index = gestures->results[side][i];
        bool lost = was_known[i] && !hand->known[i];
        if (lost && is_held_button(device, index))
            device->interrupted = true;
        if (lost || hand->known[i])
            device_set(device, index, &hand->gestures[i], now);
    }
}

void gestures_follow(struct device *device)
{
    for (int side = 0; side < 2; side++)
        follow_side(device, side, device->time);
}
