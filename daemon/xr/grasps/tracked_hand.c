#include "tracked_hand.h"

#include "fingers.h"
#include "grasp_edit.h"
#include "pose_value.h"

static const float SHORTEST_BONE = 1e-4F; /* metres */
static const float LEAST_CLOSING = 0.2F;  /* radians, of all joints together */

static bool require_joint(const union value joints[JOINT_COUNT], int joint, struct failure *failure)
{
    if (value_pose_is_tracked(&joints[joint]))
        return true;
    return fail(failure, FAILURE_INVALID, "the joint \"%s\" is not tracked", joint_names[joint]);
}

bool tracked_hand_read(int side, const union value joints[JOINT_COUNT],
                       struct tracked_hand *out_hand, struct failure *failure)
{
    if (!require_joint(joints, JOINT_WRIST, failure))
        return false;
    versors from_wrist = glms_quat_conjugate(pose_from_value(&joints[JOINT_WRIST]).rotation);
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        int joint = JOINT_THUMB + finger * JOINTS_OF_A_FINGER;
        for (int i = 0; i < PHALANGES; i++, joint++) {
            if (!require_joint(joints, joint, failure) ||
                !require_joint(joints, joint + 1, failure))
                return false;
            vec3s bone =
                glms_vec3_sub(position_of(&joints[joint + 1]), position_of(&joints[joint]));
            float length = glms_vec3_norm(bone);
            if (!(length > SHORTEST_BONE && length < 1))
                return fail(failure, FAILURE_INVALID, "\"%s\" and \"%s\" are %g metres apart",
                            joint_names[joint], joint_names[joint + 1], length);
            out_hand->directions[finger][i] =
                point_on_side(side, glms_quat_rotatev(from_wrist, glms_vec3_divs(bone, length)));
        }
    }
    return true;
}

static versors local_of(const struct grasp *grasp, size_t step, int bone)
{
    if (bone == NO_BONE)
        return GLMS_QUAT_IDENTITY;
    return turn_to_rotation(grasp_turn(grasp, step, bone, SET_BEFORE));
}

/* Unlike cglm's, it keeps the smallest turns. */
static versors shortest_turn(vec3s from, vec3s to)
{
    vec3s axis = glms_vec3_cross(from, to);
    return glms_quat_normalize(glms_quat_init(axis.x, axis.y, axis.z, 1 + glms_vec3_dot(from, to)));
}

static void capture_finger(struct grasp *grasp, size_t step, int finger, const vec3s *directions)
{
    const int *bones = grasp->phalanges[finger];
    versors parent = GLMS_QUAT_IDENTITY;
    for (int i = 0; i < PHALANGES && bones[i] != NO_BONE; i++) {
        parent = glms_quat_mul(parent, local_of(grasp, step, grasp->bones[bones[i]].parent));
        vec3s goal = glms_quat_rotatev(glms_quat_conjugate(parent),
                                       direction_in_skeleton(&grasp->axes, directions[i]));
        versors open = local_of(grasp, 0, bones[i]);
        versors local =
            glms_quat_mul(shortest_turn(glms_quat_rotatev(open, grasp->axes.bone), goal), open);
        grasp_set(grasp, step, bones[i], SET_BEFORE, turn_to_rotator(turn_from_rotation(local)),
                  NULL);
    }
}

void grasp_capture(struct grasp *grasp, size_t step, const struct tracked_hand *hand)
{
    for (int finger = 0; finger < FINGER_COUNT; finger++)
        capture_finger(grasp, step, finger, hand->directions[finger]);
}

/* Returns the sum of the bends of all its joints, in radians. */
static float closing_of(const struct tracked_hand *hand)
{
    float sum = 0;
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        vec3s last = VECTOR(0, 0, -1);
        for (int i = 0; i < PHALANGES; i++) {
            if (finger > 0 || i > 0)
                sum += glms_vec3_angle(last, hand->directions[finger][i]);
            last = hand->directions[finger][i];
        }
    }
    return sum;
}

bool grasp_capture_motion(struct grasp *grasp, const struct tracked_hand *frames, size_t count,
                          struct failure *failure)
{
    const struct tracked_hand *open = frames;
    const struct tracked_hand *closed = frames;
    float range = 0;
    for (const struct tracked_hand *frame = frames, *widest = frames; frame < frames + count;
         frame++) {
        float gain = closing_of(frame) - closing_of(widest);
        if (gain <= 0) {
            widest = frame;
        } else if (gain > range) {
            range = gain;
            open = widest;
            closed = frame;
        }
    }
    if (range < LEAST_CLOSING)
        return fail(failure, FAILURE_INVALID,
                    "the hand does not close in the recording; open it, and then make the grasp");

    /* From the end, so that earlier attempts at closing are passed over. */
    const struct tracked_hand *chosen[MAX_GRASP_STEPS] = {open};
    const struct tracked_hand *frame = closed;
    for (size_t step = grasp->step_count - 1; step > 0; step--) {
        float goal = closing_of(open) + range * (float)step / (float)(grasp->step_count - 1);
        while (frame > open && closing_of(frame) + closing_of(frame - 1) > 2 * goal)
            frame--;
        chosen[step] = frame;
    }
    for (size_t step = 0; step < grasp->step_count; step++)
        grasp_capture(grasp, step, chosen[step]);
    return true;
}
