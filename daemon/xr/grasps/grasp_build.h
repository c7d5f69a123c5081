/* Makes a grasp for a skeleton that has none yet, from the rotations of its bones. */
#pragma once

#include "grasp.h"

struct animated_bone {
    char name[MAX_NAME + 1];
    int finger;
    int type;
    versors rotations[MAX_GRASP_STEPS]; /* in its parent, in our space */
};

/* Each finger's bones are listed from the wrist outward. */
struct animated_hand {
    struct animated_bone bones[MAX_BONES];
    size_t bone_count;
    size_t step_count;
    vec3s along; /* toward the fingertip, in a bone's frame */
};

/* Returns NULL if a file could not say the same, as for a name with "=" in it. */
struct grasp *grasp_build(const struct animated_hand *hand, const char *name, const char *skeleton,
                          struct failure *failure);
