#include "hand_measures.h"

#include "pose_value.h"

enum {
    JOINT_MIDDLE_KNUCKLE = JOINT_INDEX + JOINTS_OF_A_FINGER + 1,
    JOINT_MIDDLE_TIP = JOINT_INDEX_TIP + JOINTS_OF_A_FINGER,
};

/* The sum of a finger's bends in degrees, at rest and in a fist: the thumb's, and the others'. */
static const double BENDS[2][2] = {{15, 70}, {20, 200}};

/* The sine of the steepest that a hand may point, up or down, and still have a roll. */
static const float STEEPEST = 0.95F;

static double degrees_between(vec3s a, vec3s b)
{
    return glm_deg(atan2f(glms_vec3_norm(glms_vec3_cross(a, b)), glms_vec3_dot(a, b)));
}

static double measure_curl(const union value joints[JOINT_COUNT], int finger)
{
    int first = JOINT_THUMB;
    int count = JOINTS_OF_A_FINGER - 1;
    if (finger > 0) {
        first = JOINT_INDEX + (finger - 1) * JOINTS_OF_A_FINGER;
        count = JOINTS_OF_A_FINGER;
    }
    double bend = 0;
    vec3s last = VECTOR(0, 0, 0);
    for (const union value *joint = &joints[first]; joint + 1 < &joints[first + count]; joint++) {
        if (!value_pose_is_tracked(joint) || !value_pose_is_tracked(joint + 1))
            return NAN;
        vec3s bone = glms_vec3_sub(position_of(joint + 1), position_of(joint));
        if (glms_vec3_norm2(last) > 0 && glms_vec3_norm2(bone) > 0)
            bend += degrees_between(last, bone);
        last = bone;
    }
    const double *range = BENDS[finger > 0];
    return (bend - range[0]) / (range[1] - range[0]);
}

static double measure_gap(const union value joints[JOINT_COUNT], int tip)
{
    if (!value_pose_is_tracked(&joints[JOINT_THUMB_TIP]) || !value_pose_is_tracked(&joints[tip]))
        return NAN;
    const double *thumb = joints[JOINT_THUMB_TIP].numbers;
    const double *finger = joints[tip].numbers;
    return hypot(hypot(thumb[0] - finger[0], thumb[1] - finger[1]), thumb[2] - finger[2]);
}

/* Unlike fmin(), it gives NAN if either is. */
static double lesser(double a, double b)
{
    if (isnan(a) || a < b)
        return a;
    return b;
}

static void measure_palm(struct pose wrist, const union value *head, struct hand_measures *measures)
{
    vec3s palm = rotated(wrist.rotation, VECTOR(0, -1, 0));
    vec3s across = rotated(wrist.rotation, VECTOR(1, 0, 0));
    vec3s along = rotated(wrist.rotation, VECTOR(0, 0, -1));
    if (fabsf(along.y) < STEEPEST)
        measures->palm_roll = glm_deg(atan2f(fabsf(across.y), palm.y));
    if (!value_pose_is_tracked(head))
        return;
    struct pose eyes = pose_from_value(head);
    vec3s to_hand = glms_vec3_sub(wrist.position, eyes.position);
    measures->palm_from_head = degrees_between(palm, glms_vec3_negate(to_hand));
    measures->from_view = degrees_between(rotated(eyes.rotation, VECTOR(0, 0, -1)), to_hand);
}

struct hand_measures hand_measure(const union value joints[JOINT_COUNT], const union value *head)
{
    struct hand_measures measures = {
        .index_gap = measure_gap(joints, JOINT_INDEX_TIP),
        .middle_gap = measure_gap(joints, JOINT_MIDDLE_TIP),
        .palm_roll = NAN,
        .palm_from_head = NAN,
        .from_view = NAN,
    };
    for (int finger = 0; finger < FINGER_COUNT; finger++)
        measures.curls[finger] = measure_curl(joints, finger);
    measures.outer_curl = lesser(measures.curls[2], lesser(measures.curls[3], measures.curls[4]));
    measures.least_curl = lesser(measures.curls[1], measures.outer_curl);

    const union value *wrist = &joints[JOINT_WRIST];
    if (!value_pose_is_tracked(wrist))
        return measures;
    measure_palm(pose_from_value(wrist), head, &measures);
    measures.has_place = value_pose_is_tracked(&joints[JOINT_MIDDLE_KNUCKLE]);
    measures.place = pose_level(pose_from_value(value_pose_is_tracked(head) ? head : wrist));
    measures.place.position = position_of(&joints[JOINT_MIDDLE_KNUCKLE]);
    return measures;
}
