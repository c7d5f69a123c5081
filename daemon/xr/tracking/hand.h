/* Reads one hand's joints as a pinch, a grab, the curl of each finger, and a ray. */
#pragma once

#include <stdbool.h>

#include "joint_names.h"
#include "nanoseconds.h"
#include "one_euro.h"
#include "pose.h"
#include "value.h"

enum {
    FINGER_COUNT = 5
};

enum gesture {
    GESTURE_CURL, /* of the thumb, and those of the other fingers after it */
    GESTURE_PINCH = GESTURE_CURL + FINGER_COUNT,
    GESTURE_GRAB,
    GESTURE_PINCH_CLICK,
    GESTURE_GRAB_CLICK,
    GESTURE_AIM,
    GESTURE_GRIP,
    GESTURE_COUNT,
};

/* Degrees that the aim lies below the wrist's forward, on the side of the palm. */
#define AIM_TILT 20.0F

/* As in /dev/hand/input/SIDE/NAME. */
extern const char *const gesture_names[GESTURE_COUNT];

/* All zeros is a hand that is not tracked. */
struct hand {
    union value gestures[GESTURE_COUNT];
    bool known[GESTURE_COUNT]; /* the joints that it takes are tracked */
    nanoseconds time;
    double gap; /* between the tips that pinch */
    struct one_euro levels[GESTURE_PINCH_CLICK];
    struct one_euro aim_position;
    struct one_euro aim_rotation;
};

/* The side is 0 for left. With `exact`, the joints are free of noise and nothing is smoothed. */
void hand_follow(struct hand *hand, int side, const union value joints[JOINT_COUNT],
                 nanoseconds now, bool exact);

/* As OpenXR has it: -Z runs from the little finger to the thumb, and -Y away from the wrist. */
struct pose hand_grip_from_palm(int side);
