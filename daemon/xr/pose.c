#include "pose.h"

struct pose pose_from_value(const union value *value)
{
    const double *q = &value->numbers[3];
    double length = hypot(hypot(q[0], q[1]), hypot(q[2], q[3]));
    return (struct pose){position_of(value),
                         glms_quat_init((float)(q[0] / length), (float)(q[1] / length),
                                        (float)(q[2] / length), (float)(q[3] / length))};
}

union value pose_to_value(struct pose pose)
{
    const float *p = pose.position.raw;
    const float *q = pose.rotation.raw;
    return (union value){{p[0], p[1], p[2], q[0], q[1], q[2], q[3]}};
}

struct pose pose_within(struct pose parent, struct pose child)
{
    return (struct pose){
        glms_vec3_add(parent.position, glms_quat_rotatev(parent.rotation, child.position)),
        glms_quat_mul(parent.rotation, child.rotation),
    };
}

versors rotation_from_degrees(float yaw, float pitch, float roll)
{
    return glms_quat_mul(
        glms_quat_mul(glms_quat(glm_rad(yaw), 0, 1, 0), glms_quat(glm_rad(pitch), 1, 0, 0)),
        glms_quat(glm_rad(roll), 0, 0, 1));
}
