/* The joints of a tracked hand, in OpenXR's order, and their names in /dev/hand/input/SIDE/NAME. */
#pragma once

/* A finger's joints run from its metacarpal to its tip. The thumb has no intermediate joint. */
enum {
    JOINT_PALM = 0,
    JOINT_WRIST = 1,
    JOINT_THUMB = 2,
    JOINT_THUMB_TIP = 5,
    JOINT_INDEX = 6,
    JOINT_INDEX_TIP = 10,
    JOINTS_OF_A_FINGER = 5,
    JOINT_COUNT = 26,
};

/* Applies the macro X to each name, for tables that must be constant. */
/* clang-format off */
#define FOR_EACH_JOINT_NAME(X) \
    X("palm") X("wrist") \
    X("thumb_metacarpal") X("thumb_proximal") X("thumb_distal") X("thumb_tip") \
    FOR_EACH_FINGER_JOINT_NAME(X, "index") \
    FOR_EACH_FINGER_JOINT_NAME(X, "middle") \
    FOR_EACH_FINGER_JOINT_NAME(X, "ring") \
    FOR_EACH_FINGER_JOINT_NAME(X, "little")

#define FOR_EACH_FINGER_JOINT_NAME(X, finger) \
    X(finger "_metacarpal") X(finger "_proximal") X(finger "_intermediate") \
    X(finger "_distal") X(finger "_tip")
/* clang-format on */

extern const char *const joint_names[JOINT_COUNT];
