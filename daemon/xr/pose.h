/* Poses as cglm's vectors and quaternions. +Y is up and -Z forward. */
#pragma once

#include <cglm/struct.h>

#include "value.h"

struct pose {
    vec3s position;
    versors rotation;
};

#define VECTOR(x, y, z) ((vec3s){{x, y, z}})

static inline vec3s position_of(const union value *pose)
{
    return VECTOR((float)pose->numbers[0], (float)pose->numbers[1], (float)pose->numbers[2]);
}

/* The value must be tracked. */
struct pose pose_from_value(const union value *value);
union value pose_to_value(struct pose pose);

/* Takes a pose that is relative to the parent into the space that the parent is in. */
struct pose pose_within(struct pose parent, struct pose child);

/* Rolls about Z, pitches about X, then yaws about Y. In degrees, anticlockwise. */
versors rotation_from_degrees(float yaw, float pitch, float roll);
