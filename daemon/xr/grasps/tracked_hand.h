/* Takes the steps of a grasp from a tracked hand, of either side and any size. */
#pragma once

#include "grasp.h"

/* The direction of each phalanx, on the hand of fingers.h. */
struct tracked_hand {
    vec3s directions[FINGER_COUNT][PHALANGES];
};

/* Fails on a joint that it needs and that is not tracked. */
bool tracked_hand_read(int side, const union value joints[JOINT_COUNT],
                       struct tracked_hand *out_hand, struct failure *failure);

/* Points each phalanx as the hand's does, with as little twist as that takes. */
void grasp_capture(struct grasp *grasp, size_t step, const struct tracked_hand *hand);

/* Takes every step from the frames, as the hand goes from its most open to its most closed. */
bool grasp_capture_motion(struct grasp *grasp, const struct tracked_hand *frames, size_t count,
                          struct failure *failure);
