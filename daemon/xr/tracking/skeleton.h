/*
 * A model of an average hand. The simulator poses its joints, and grasps take its bones' lengths.
 */
#pragma once

#include "hand.h"
#include "pose_value.h"

/* How far it has gone toward each shape, from 0 to 1. With all at 0, it is open. */
struct hand_shape {
    float point;
    float pinch;
    float middle_pinch;
    float fist;
    bool keeps_thumb_out; /* as it points */
};

/* The side is 0 for left. The hand is placed so that this is the aim that hand.h reads from it. */
void skeleton_pose(int side, struct pose aim, struct hand_shape shape,
                   union value out_joints[JOINT_COUNT]);

/*
 * Returns the lengths of a finger's three bones, and gives where the first begins: on a right hand,
 * palm down, measured from the wrist.
 */
const float *skeleton_finger(int finger, vec3s *out_base);

/* The grip that hand.h reads from it, in the frame of the wrist. */
struct pose skeleton_grip(int side);
