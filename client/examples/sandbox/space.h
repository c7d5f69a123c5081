/* Poses and vectors in cglm's types, with conversions to and from Interact's. */
#pragma once

#include <cglm/struct.h>
#include <interact.h>

#define VECTOR(x, y, z) ((vec3s){{x, y, z}})

struct pose {
    vec3s position;
    versors rotation;
};

static inline vec3s vector_from(interact_vec3 vector)
{
    return VECTOR(vector.x, vector.y, vector.z);
}

static inline interact_vec3 vector_to(vec3s vector)
{
    return (interact_vec3){vector.x, vector.y, vector.z};
}

static inline struct pose pose_from(interact_pose pose)
{
    const float *q = pose.rotation;
    return (struct pose){vector_from(pose.position), {{q[0], q[1], q[2], q[3]}}};
}

static inline interact_pose pose_to(struct pose pose)
{
    versors q = pose.rotation;
    return (interact_pose){vector_to(pose.position), {q.x, q.y, q.z, q.w}, true};
}

static inline struct pose pose_at(vec3s position)
{
    return (struct pose){position, GLMS_QUAT_IDENTITY};
}

static inline vec3s point_within(struct pose frame, vec3s point)
{
    return glms_vec3_add(frame.position, glms_quat_rotatev(frame.rotation, point));
}

static inline struct pose pose_within(struct pose frame, struct pose pose)
{
    return (struct pose){point_within(frame, pose.position),
                         glms_quat_mul(frame.rotation, pose.rotation)};
}

static inline struct pose pose_moved(struct pose frame, float x, float y, float z)
{
    return (struct pose){point_within(frame, VECTOR(x, y, z)), frame.rotation};
}
