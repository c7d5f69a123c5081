#include "pose.h"

struct pose pose_from_numbers(const double numbers[7])
{
    const double *q = &numbers[3];
    double length = hypot(hypot(q[0], q[1]), hypot(q[2], q[3]));
    return (struct pose){VECTOR((float)numbers[0], (float)numbers[1], (float)numbers[2]),
                         glms_quat_init((float)(q[0] / length), (float)(q[1] / length),
                                        (float)(q[2] / length), (float)(q[3] / length))};
}

struct pose pose_within(struct pose parent, struct pose child)
{
    return (struct pose){point_within(parent, child.position),
                         glms_quat_mul(parent.rotation, child.rotation)};
}

vec3s point_within(struct pose parent, vec3s point)
{
    return glms_vec3_add(parent.position, glms_quat_rotatev(parent.rotation, point));
}

struct pose pose_inverse(struct pose pose)
{
    versors back = glms_quat_conjugate(pose.rotation);
    return (struct pose){glms_quat_rotatev(back, glms_vec3_negate(pose.position)), back};
}

/* When the pose looks straight up or down, its right side gives the heading instead. */
struct pose pose_level(struct pose pose)
{
    vec3s forward = glms_quat_rotatev(pose.rotation, VECTOR(0, 0, -1));
    vec3s right = glms_quat_rotatev(pose.rotation, VECTOR(1, 0, 0));
    float steepness = powf(forward.y, 4);
    float yaw = atan2f(-forward.x - right.z * steepness, -forward.z + right.x * steepness);
    return (struct pose){pose.position, glms_quat(yaw, 0, 1, 0)};
}

vec3s turn_between(versors from, versors to)
{
    versors turn = glms_quat_mul(to, glms_quat_conjugate(from));
    vec3s axis = VECTOR(turn.x, turn.y, turn.z);
    return glms_vec3_scale_as(axis,
                              copysignf(2 * atan2f(glms_vec3_norm(axis), fabsf(turn.w)), turn.w));
}

versors rotation_from_degrees(float yaw, float pitch, float roll)
{
    return glms_quat_mul(
        glms_quat_mul(glms_quat(glm_rad(yaw), 0, 1, 0), glms_quat(glm_rad(pitch), 1, 0, 0)),
        glms_quat(glm_rad(roll), 0, 0, 1));
}
