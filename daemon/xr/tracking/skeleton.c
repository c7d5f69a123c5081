#include "skeleton.h"

/* A right hand, palm down, from its wrist. Metres. */
static const struct finger {
    vec3s base;
    vec3s knuckle;
    float bones[3];
} fingers[] = {
    {{{-0.018F, 0, -0.020F}}, {{-0.026F, 0, -0.092F}}, {0.040F, 0.024F, 0.022F}},
    {{{-0.004F, 0, -0.020F}}, {{-0.004F, 0, -0.094F}}, {0.044F, 0.028F, 0.024F}},
    {{{0.009F, 0, -0.020F}}, {{0.016F, 0, -0.088F}}, {0.040F, 0.026F, 0.023F}},
    {{{0.020F, 0, -0.020F}}, {{0.034F, 0, -0.079F}}, {0.031F, 0.020F, 0.021F}},
};
static const vec3s THUMB_BASE = {{-0.024F, -0.014F, -0.028F}};
static const float THUMB_BONES[] = {0.036F, 0.033F, 0.026F};
static const vec3s THUMB_OPEN = {{-0.088F, -0.028F, -0.096F}};
static const vec3s THUMB_CLOSED = {{-0.012F, -0.048F, -0.092F}};

/* Degrees at a finger's three joints. */
static const float OPEN[] = {5, 8, 4};
static const float PINCHING[][3] = {{52, 38, 14},
                                    {58, 48, 20}}; /* the index, and the middle finger */
static const float CURLED[] = {75, 90, 50};

enum {
    THUMB_JOINTS = 4,
    REACH_ROUNDS = 8,
};

static void pose_finger(int index, struct hand_shape shape, struct pose out_joints[])
{
    const struct finger *finger = &fingers[index];
    float curl = shape.fist * (1 - shape.point);
    float pinch = 0;
    if (index == 0)
        pinch = shape.pinch;
    else
        curl = fmaxf(shape.fist, shape.point);
    if (index == 1)
        pinch = shape.middle_pinch;
    out_joints[0] = (struct pose){finger->base, GLMS_QUAT_IDENTITY};
    vec3s position = finger->knuckle;
    float bend = 0;
    for (int joint = 0; joint < 3; joint++) {
        bend +=
            glm_lerp(glm_lerp(OPEN[joint], PINCHING[index > 0][joint], pinch), CURLED[joint], curl);
        out_joints[1 + joint] = (struct pose){position, rotation_from_degrees(0, -bend, 0)};
        out_joints[4] =
            pose_within(out_joints[1 + joint],
                        (struct pose){VECTOR(0, 0, -finger->bones[joint]), GLMS_QUAT_IDENTITY});
        position = out_joints[4].position;
    }
}

static vec3s toward(vec3s from, vec3s to, float length)
{
    return glms_vec3_add(from, glms_vec3_scale_as(glms_vec3_sub(to, from), length));
}

/*
 * The chain is pulled to its target and back to its base in turn, from a start that bows outward.
 */
static void pose_thumb(vec3s target, struct pose out_joints[THUMB_JOINTS])
{
    vec3s at[THUMB_JOINTS] = {
        THUMB_BASE, {{-0.050F, -0.024F, -0.050F}}, {{-0.058F, -0.040F, -0.078F}}};
    for (int round = 0; round < REACH_ROUNDS; round++) {
        at[THUMB_JOINTS - 1] = target;
        for (int i = THUMB_JOINTS - 2; i > 0; i--)
            at[i] = toward(at[i + 1], at[i], THUMB_BONES[i]);
        for (int i = 1; i < THUMB_JOINTS; i++)
            at[i] = toward(at[i - 1], at[i], THUMB_BONES[i - 1]);
    }
    for (int i = 0; i < THUMB_JOINTS; i++) {
        int bone = i;
        if (i == THUMB_JOINTS - 1)
            bone--; /* the tip points as the last bone does */
        vec3s along = glms_vec3_normalize(glms_vec3_sub(at[bone + 1], at[bone]));
        out_joints[i] =
            (struct pose){at[i], rotation_from_degrees(glm_deg(atan2f(-along.x, -along.z)),
                                                       glm_deg(asinf(along.y)), 60)};
    }
}

static vec3s under_tip(const struct pose *tip)
{
    return glms_vec3_add(tip->position, VECTOR(0, -0.004F, 0.004F));
}

/* A pinch takes the thumb from the fingers that pointing has curled, but not from a fist. */
static vec3s thumb_target(struct hand_shape shape, const struct pose joints[JOINT_COUNT])
{
    const struct pose *index_tip = &joints[JOINT_INDEX_TIP];
    vec3s target = THUMB_OPEN;
    if (!shape.keeps_thumb_out)
        target = glms_vec3_lerp(target, THUMB_CLOSED, shape.point);
    target = glms_vec3_lerp(target, under_tip(index_tip + JOINTS_OF_A_FINGER), shape.middle_pinch);
    target = glms_vec3_lerp(target, under_tip(index_tip), shape.pinch);
    return glms_vec3_lerp(target, THUMB_CLOSED, shape.fist);
}

const float *skeleton_finger(int finger, vec3s *out_base)
{
    if (finger == 0) {
        *out_base = THUMB_BASE;
        return THUMB_BONES;
    }
    *out_base = fingers[finger - 1].knuckle;
    return fingers[finger - 1].bones;
}

static struct pose palm(void)
{
    return (struct pose){glms_vec3_center(fingers[1].base, fingers[1].knuckle), GLMS_QUAT_IDENTITY};
}

struct pose skeleton_grip(int side)
{
    struct pose grip = hand_grip_from_palm(side);
    grip.position = glms_vec3_add(grip.position, palm().position);
    if (side == 0)
        grip.position.x *= -1;
    return grip;
}

void skeleton_pose(int side, struct pose aim, struct hand_shape shape,
                   union value out_joints[JOINT_COUNT])
{
    struct pose joints[JOINT_COUNT];
    joints[JOINT_WRIST] = (struct pose){.rotation = GLMS_QUAT_IDENTITY};
    joints[JOINT_PALM] = palm();
    for (int i = 0; i < FINGER_COUNT - 1; i++)
        pose_finger(i, shape, &joints[JOINT_INDEX + i * JOINTS_OF_A_FINGER]);
    pose_thumb(thumb_target(shape, joints), &joints[JOINT_THUMB]);

    struct pose knuckle =
        pose_within(aim, (struct pose){.rotation = rotation_from_degrees(0, AIM_TILT, 0)});
    for (int i = 0; i < JOINT_COUNT; i++) {
        struct pose joint = joints[i];
        joint.position = glms_vec3_sub(joint.position, fingers[0].knuckle);
        if (side == 0) {
            joint.position.x *= -1;
            joint.rotation.y *= -1;
            joint.rotation.z *= -1;
        }
        out_joints[i] = pose_to_value(pose_within(knuckle, joint));
    }
}
