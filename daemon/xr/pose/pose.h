/* A pose is a position and a rotation, in cglm's types. +Y is up and -Z is forward. */
#pragma once

#include <cglm/struct.h>

struct pose {
    vec3s position;
    versors rotation;
};

#define VECTOR(x, y, z) ((vec3s){{x, y, z}})
#define POSE_IDENTITY ((struct pose){.rotation = GLMS_QUAT_IDENTITY})

/* Takes [x, y, z, qx, qy, qz, qw], with a quaternion of any length but 0. */
struct pose pose_from_numbers(const double numbers[7]);

/* Takes a pose or a point that is relative to the parent into the space that the parent is in. */
struct pose pose_within(struct pose parent, struct pose child);
vec3s point_within(struct pose parent, vec3s point);

/*
 * Rotates a vector by a unit quaternion, without the square root and the division that cglm does.
 */
static inline vec3s rotated(versors rotation, vec3s v)
{
    vec3s axis = VECTOR(rotation.x, rotation.y, rotation.z);
    vec3s inner = glms_vec3_muladds(v, rotation.w, glms_vec3_cross(axis, v));
    return glms_vec3_muladds(glms_vec3_cross(axis, inner), 2, v);
}

/* Returns the vector without its part along an axis, which has the length 1 or is zeros. */
static inline vec3s flattened(vec3s v, vec3s axis)
{
    return glms_vec3_muladds(axis, -glms_vec3_dot(v, axis), v);
}

struct pose pose_inverse(struct pose pose);

static inline bool pose_equal(const struct pose *a, const struct pose *b)
{
    return glms_vec3_eqv(a->position, b->position) && a->rotation.x == b->rotation.x &&
           a->rotation.y == b->rotation.y && a->rotation.z == b->rotation.z &&
           a->rotation.w == b->rotation.w;
}

/* Returns the pose with its position and heading, but with no pitch or roll. */
struct pose pose_level(struct pose pose);

/* Returns the shortest turn from one rotation to the other, as its axis times its radians. */
vec3s turn_between(versors from, versors to);

/* Rolls about Z, pitches about X, then yaws about Y. In degrees, anticlockwise. */
versors rotation_from_degrees(float yaw, float pitch, float roll);
