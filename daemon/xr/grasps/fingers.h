/*
 * Puts a grasp's rotations on the hand of skeleton.h, which has the lengths that files lack. Points
 * are those of a right hand, palm down, from its wrist.
 */
#pragma once

#include "grasp.h"

enum {
    FINGER_JOINTS = PHALANGES + 1, /* with the tip */
};

/* Each phalanx has an amount of its own. One that the file lacks goes straight on. */
void finger_pose(const struct grasp *grasp, int finger, const float amounts[PHALANGES],
                 vec3s out_joints[FINGER_JOINTS]);

/* Returns the most radians that the phalanx turns in its parent, for each unit of the amount. */
float phalanx_speed(const struct grasp *grasp, int finger, int phalanx);

/* Takes a direction on the hand into the frame of the skeleton's wrist. */
vec3s direction_in_skeleton(const struct axes *axes, vec3s direction);

/* Converts a point between the right hand and the hand of a side, in either direction. */
static inline vec3s point_on_side(int side, vec3s point)
{
    if (side == 0)
        point.x = -point.x;
    return point;
}
