/* A closing hand, as the reader process finds it in a glTF file: the makings of a grasp. */
#pragma once

#include "model.h"

enum {
    HAND_FINGERS = 5,
    FINGER_BONES = 4, /* at most: a metacarpal and three phalanges */
    MAX_HAND_STEPS = 256,
};

/* Both texts may be empty. */
struct hand_request {
    const char *animation;
    const char *side;
    size_t step_count;
};

/* It has no pointers, so it goes through the pipe as it is. */
struct hand_animation {
    struct hand_bone {
        char name[MAX_NAME + 1];
        int finger;                         /* 0 is the thumb */
        int type;                           /* from 0 for a metacarpal to 3 for a distal phalanx */
        float rotations[MAX_HAND_STEPS][4]; /* in its parent */
    } bones[HAND_FINGERS * FINGER_BONES];
    size_t bone_count;
    size_t step_count;
    float along[3]; /* toward the fingertip, in a bone's frame */
};
