#include "hand.h"

#include "pose_value.h"

const char *const gesture_names[GESTURE_COUNT] = {
    "curl/thumb", "curl/index",  "curl/middle", "curl/ring", "curl/little", "pinch/value",
    "grab/value", "pinch/click", "grab/click",  "aim",       "grip",
};

/* Metres between the tips. */
static const double PINCH_CLOSES = 0.015;
static const double PINCH_OPENS = 0.030;
static const double PINCH_BEGINS = 0.080;

/* Of the least curled finger. On its way to a fist, a thumb comes as near as it does in a pinch. */
static const double GRAB_CLOSES = 0.7;
static const double GRAB_OPENS = 0.5;

/* The sum of a finger's bends in degrees, at rest and in a fist: the thumb's, and the others'. */
static const double BENDS[2][2] = {{15, 70}, {20, 200}};

/* The aim follows half as fast while the tips close or part at this many metres a second. */
static const double STEADYING_SPEED = 0.04;

/* Across a longer pause there is nothing to smooth. */
static const double LONGEST_PAUSE = 0.1;
static const double SHORTEST_PAUSE = 0.001; /* for reports that come at once, one for each hand */

static const struct one_euro_tuning LEVEL_TUNING = {4, 4};
static const struct one_euro_tuning POSITION_TUNING = {2, 60};
static const struct one_euro_tuning ROTATION_TUNING = {1, 8};

static double unit(double number)
{
    return fmin(fmax(number, 0), 1);
}

/* Returns NAN if a joint is not tracked. */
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
            bend += glm_deg(
                atan2f(glms_vec3_norm(glms_vec3_cross(last, bone)), glms_vec3_dot(last, bone)));
        last = bone;
    }
    const double *range = BENDS[finger > 0];
    return unit((bend - range[0]) / (range[1] - range[0]));
}

static double measure_gap(const union value joints[JOINT_COUNT])
{
    const double *thumb = joints[JOINT_THUMB_TIP].numbers;
    const double *index = joints[JOINT_INDEX_TIP].numbers;
    if (!value_pose_is_tracked(&joints[JOINT_THUMB_TIP]) ||
        !value_pose_is_tracked(&joints[JOINT_INDEX_TIP]))
        return NAN;
    return hypot(hypot(thumb[0] - index[0], thumb[1] - index[1]), thumb[2] - index[2]);
}

/* A level of NAN is not known, and reads 0. With a `dt` of 0, the level is not smoothed. */
static void follow_level(struct hand *hand, enum gesture gesture, double level, double dt)
{
    struct one_euro *filter = &hand->levels[gesture];
    if (isnan(level))
        one_euro_reset(filter, &(double){0}, 1);
    else if (dt > 0 && hand->known[gesture])
        one_euro_follow(filter, LEVEL_TUNING, &level, 1, dt, 1);
    else
        one_euro_reset(filter, &level, 1);
    hand->known[gesture] = !isnan(level);
    hand->gestures[gesture].numbers[0] = filter->values[0];
}

/* Neither the wrist nor the index finger's knuckle moves as the fingers do. */
static void follow_aim(struct hand *hand, const union value joints[JOINT_COUNT], double dt,
                       double ease)
{
    const union value *knuckle = &joints[JOINT_INDEX + 1];
    struct pose aim =
        pose_within(pose_from_value(&joints[JOINT_WRIST]),
                    (struct pose){.rotation = rotation_from_degrees(0, -AIM_TILT, 0)});
    if (value_pose_is_tracked(knuckle))
        aim.position = position_of(knuckle);
    union value sample = pose_to_value(aim);
    double *rotation = &sample.numbers[3];
    double agreement = 0;
    for (size_t i = 0; i < 4; i++)
        agreement += rotation[i] * hand->aim_rotation.values[i];
    for (size_t i = 0; hand->known[GESTURE_AIM] && agreement < 0 && i < 4; i++)
        rotation[i] = -rotation[i];

    if (dt > 0 && hand->known[GESTURE_AIM]) {
        one_euro_follow(&hand->aim_position, POSITION_TUNING, sample.numbers, 3, dt, ease);
        one_euro_follow(&hand->aim_rotation, ROTATION_TUNING, rotation, 4, dt, ease);
    } else {
        one_euro_reset(&hand->aim_position, sample.numbers, 3);
        one_euro_reset(&hand->aim_rotation, rotation, 4);
    }
    memcpy(sample.numbers, hand->aim_position.values, 3 * sizeof(double));
    memcpy(rotation, hand->aim_rotation.values, 4 * sizeof(double));
    hand->gestures[GESTURE_AIM] = pose_to_value(pose_from_value(&sample));
}

struct pose hand_grip_from_palm(int side)
{
    float half = side ? 0.5F : -0.5F;
    return (struct pose){VECTOR(0, -0.025F, 0), glms_quat_init(0.5F, half, half, 0.5F)};
}

static union value grip_of(int side, const union value joints[JOINT_COUNT])
{
    struct pose from_palm = hand_grip_from_palm(side);
    if (value_pose_is_tracked(&joints[JOINT_PALM]))
        return pose_to_value(pose_within(pose_from_value(&joints[JOINT_PALM]), from_palm));
    from_palm.position.z = -0.05F;
    return pose_to_value(pose_within(pose_from_value(&joints[JOINT_WRIST]), from_palm));
}

static void set_click(struct hand *hand, enum gesture click, bool known, bool down)
{
    hand->known[click] = known;
    hand->gestures[click].numbers[0] = known && down;
}

/* Returns the curl of the least curled finger, or NAN if one of them is not tracked. */
static double follow_grab(struct hand *hand, const union value joints[JOINT_COUNT], double dt)
{
    double grab = 1;
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        double curl = measure_curl(joints, finger);
        follow_level(hand, GESTURE_CURL + finger, curl, dt);
        if (finger > 0 && !isnan(grab) && !(curl >= grab))
            grab = curl;
    }
    bool grabbing = grab >= GRAB_CLOSES;
    if (hand->gestures[GESTURE_GRAB_CLICK].numbers[0] != 0)
        grabbing = grab > GRAB_OPENS;
    follow_level(hand, GESTURE_GRAB, grab, dt);
    set_click(hand, GESTURE_GRAB_CLICK, !isnan(grab), grabbing);
    return grab;
}

static void follow_pinch(struct hand *hand, double gap, double grab, double dt)
{
    bool grabbing = hand->gestures[GESTURE_GRAB_CLICK].numbers[0] != 0;
    bool was_pinching = hand->gestures[GESTURE_PINCH_CLICK].numbers[0] != 0;
    bool fist = grabbing || (!was_pinching && grab > GRAB_OPENS);
    double closeness = 0;
    if (isnan(gap))
        closeness = NAN;
    else if (!fist)
        closeness = unit((PINCH_BEGINS - gap) / (PINCH_BEGINS - PINCH_CLOSES));
    follow_level(hand, GESTURE_PINCH, closeness, dt);

    bool pinching = gap <= PINCH_CLOSES;
    if (was_pinching)
        pinching = gap < PINCH_OPENS;
    set_click(hand, GESTURE_PINCH_CLICK, !isnan(gap), pinching && !fist);
}

/* A wrist jerks as the fingers snap shut or part, so the aim then follows it less. */
static double aim_ease(const struct hand *hand, double gap, double dt)
{
    if (!(gap < PINCH_BEGINS && dt > 0))
        return 1;
    double haste = (gap - hand->gap) / dt / STEADYING_SPEED;
    if (isnan(haste))
        return 1;
    return 1 / (1 + haste * haste);
}

void hand_follow(struct hand *hand, int side, const union value joints[JOINT_COUNT],
                 nanoseconds now, bool exact)
{
    double dt = to_seconds(now - hand->time);
    if (exact || dt > LONGEST_PAUSE)
        dt = 0;
    else
        dt = fmax(dt, SHORTEST_PAUSE);
    hand->time = now;

    double grab = follow_grab(hand, joints, dt);
    double gap = measure_gap(joints);
    follow_pinch(hand, gap, grab, dt);
    double ease = aim_ease(hand, gap, dt);
    hand->gap = gap;

    bool tracked = value_pose_is_tracked(&joints[JOINT_WRIST]);
    hand->gestures[GESTURE_AIM] = value_rest;
    hand->gestures[GESTURE_GRIP] = value_rest;
    if (tracked) {
        follow_aim(hand, joints, dt, ease);
        hand->gestures[GESTURE_GRIP] = grip_of(side, joints);
    }
    hand->known[GESTURE_AIM] = hand->known[GESTURE_GRIP] = tracked;
}
