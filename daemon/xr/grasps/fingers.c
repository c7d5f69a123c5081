#include "fingers.h"

#include "skeleton.h"

static vec3s direction_on_hand(const struct axes *axes, vec3s direction)
{
    return VECTOR(-glms_vec3_dot(direction, axes->thumb), -glms_vec3_dot(direction, axes->palm),
                  -glms_vec3_dot(direction, axes->forward));
}

vec3s direction_in_skeleton(const struct axes *axes, vec3s direction)
{
    vec3s sum = glms_vec3_scale(axes->thumb, -direction.x);
    sum = glms_vec3_muladds(axes->palm, -direction.y, sum);
    return glms_vec3_muladds(axes->forward, -direction.z, sum);
}

/* A bone in the palm moves with the first phalanx. */
static int bone_in_palm(const struct grasp *grasp, int finger)
{
    int first = grasp->phalanges[finger][0];
    if (first == NO_BONE)
        return NO_BONE;
    return grasp->bones[first].parent;
}

static versors blend_if_any(const struct grasp *grasp, int bone, float amount)
{
    if (bone == NO_BONE)
        return GLMS_QUAT_IDENTITY;
    return grasp_blend_local(grasp, bone, amount);
}

void finger_pose(const struct grasp *grasp, int finger, const float amounts[PHALANGES],
                 vec3s out_joints[FINGER_JOINTS])
{
    const float *lengths = skeleton_finger(finger, &out_joints[0]);
    versors locals[PHALANGES];
    for (int i = 0; i < PHALANGES; i++)
        locals[i] = blend_if_any(grasp, grasp->phalanges[finger][i], amounts[i]);
    versors rotation = blend_if_any(grasp, bone_in_palm(grasp, finger), amounts[0]);
    vec3s direction = VECTOR(0, 0, -1);
    if (finger == 0)
        direction = VECTOR(-0.6F, 0, -0.8F);
    for (int i = 0; i < PHALANGES; i++) {
        if (grasp->phalanges[finger][i] != NO_BONE) {
            rotation = glms_quat_mul(rotation, locals[i]);
            direction = direction_on_hand(&grasp->axes, rotated(rotation, grasp->axes.bone));
        }
        out_joints[i + 1] = glms_vec3_muladds(direction, lengths[i], out_joints[i]);
    }
}

static float bone_speed(const struct grasp *grasp, int bone)
{
    float most = 0;
    for (size_t step = 1; bone != NO_BONE && step < grasp->step_count; step++)
        most = fmaxf(most, glms_vec3_norm(turn_between(grasp_local(grasp, step - 1, bone),
                                                       grasp_local(grasp, step, bone))));
    return most * (float)(grasp->step_count - 1);
}

float phalanx_speed(const struct grasp *grasp, int finger, int phalanx)
{
    float speed = bone_speed(grasp, grasp->phalanges[finger][phalanx]);
    if (phalanx == 0)
        speed += bone_speed(grasp, bone_in_palm(grasp, finger));
    return speed;
}
