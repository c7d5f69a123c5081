/* Reads one hand's joints as gestures, the curl of each finger, and a ray. */
#pragma once

#include <stdbool.h>

#include "hand_intent.h"
#include "one_euro.h"

enum gesture {
    GESTURE_CURL, /* of the thumb, and those of the other fingers after it */
    GESTURE_PINCH = GESTURE_CURL + FINGER_COUNT,
    GESTURE_GRAB,
    GESTURE_PINCH_CLICK,
    GESTURE_GRAB_CLICK,
    GESTURE_POINT,
    GESTURE_FACING,
    GESTURE_MENU,
    GESTURE_TELEPORT,
    GESTURE_STICK_TOUCH,
    GESTURE_STICK,
    GESTURE_AIM,
    GESTURE_GRIP,
    GESTURE_COUNT,
};

/* Metres that a hand moves to push its stick all the way. */
#define STICK_TRAVEL 0.06F

/* Degrees that the aim lies below the wrist's forward, on the side of the palm. */
#define AIM_TILT 20.0F

/* As in /dev/hand/input/SIDE/NAME. */
extern const char *const gesture_names[GESTURE_COUNT];

/* All zeros is a hand that is not tracked. */
struct hand {
    union value gestures[GESTURE_COUNT];
    bool known[GESTURE_COUNT]; /* the joints that it takes are tracked */
    bool has_called_off;       /* a teleport, in the last sample */
    struct hand_intent intent;
    struct pose stick_centre;
    nanoseconds time;
    double gap; /* between the tips that pinch */
    struct one_euro levels[GESTURE_PINCH_CLICK];
    struct one_euro aim_position;
    struct one_euro aim_rotation;
};

struct hand_sample {
    union value joints[JOINT_COUNT];
    union value head;
    nanoseconds time;
    bool holds_controller; /* so it has curls, but makes no gestures */
    bool is_exact;         /* it is free of noise, so nothing is smoothed or waited for */
};

/* The side is 0 for left. */
void hand_follow(struct hand *hand, int side, const struct hand_sample *sample);

/* As OpenXR has it: -Z runs from the little finger to the thumb, and -Y away from the wrist. */
struct pose hand_grip_from_palm(int side);
