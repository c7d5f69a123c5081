/* Converts between the values of paths and poses, vectors or lists of points. */
#pragma once

#include "pose.h"
#include "value.h"

static inline vec3s position_of(const union value *pose)
{
    return VECTOR((float)pose->numbers[0], (float)pose->numbers[1], (float)pose->numbers[2]);
}

/* The value must be tracked. */
static inline struct pose pose_from_value(const union value *value)
{
    return pose_from_numbers(value->numbers);
}

static inline union value pose_to_value(struct pose pose)
{
    const float *p = pose.position.raw;
    const float *q = pose.rotation.raw;
    return (union value){{p[0], p[1], p[2], q[0], q[1], q[2], q[3]}};
}

static inline union value vector_to_value(vec3s vector)
{
    return (union value){{vector.x, vector.y, vector.z}};
}

/* It borrows the points. */
static inline union value points_to_value(const vec3s *points, size_t count)
{
    return (union value){.points = {(const float *)points, count}};
}
