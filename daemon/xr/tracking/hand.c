#include "hand.h"

#include "pose_value.h"

const char *const gesture_names[GESTURE_COUNT] = {
    [GESTURE_CURL] = "curl/thumb",
    "curl/index",
    "curl/middle",
    "curl/ring",
    "curl/little",
    [GESTURE_PINCH] = "pinch/value",
    [GESTURE_GRAB] = "grab/value",
    [GESTURE_PINCH_CLICK] = "pinch/click",
    [GESTURE_GRAB_CLICK] = "grab/click",
    [GESTURE_POINT] = "point/click",
    [GESTURE_FACING] = "facing",
    [GESTURE_MENU] = "menu/click",
    [GESTURE_TELEPORT] = "teleport/click",
    [GESTURE_STICK_TOUCH] = "stick/touch",
    [GESTURE_STICK] = "stick",
    [GESTURE_AIM] = "aim",
    [GESTURE_GRIP] = "grip",
};

/* Metres between the tips at which a pinch's value leaves 0. */
static const double PINCH_BEGINS = 0.080;

/* The aim follows half as fast while the tips close or part at this many metres a second. */
static const double STEADYING_SPEED = 0.04;

/* Across a longer pause there is nothing to smooth. */
static const double LONGEST_PAUSE = 0.1;
static const double SHORTEST_PAUSE = 0.001; /* for reports that come at once, one for each hand */

static const struct one_euro_tuning LEVEL_TUNING = {4, 4};
static const struct one_euro_tuning POSITION_TUNING = {2, 60};
static const struct one_euro_tuning ROTATION_TUNING = {1, 8};

/* Keeps NAN. */
static double unit(double number)
{
    if (isnan(number))
        return number;
    return fmin(fmax(number, 0), 1);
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

/* The two levels rest while the hand means something else, so that nothing bound to them acts. */
static void follow_levels(struct hand *hand, const struct hand_measures *measures, double dt)
{
    enum intent intent = hand->intent.current;
    bool is_free = intent == INTENT_NONE && !hand_is_closing_to_fist(measures);
    bool may_pinch = intent == INTENT_PINCH || (is_free && !hand->intent.faces_head);
    bool may_grab = intent == INTENT_NONE || intent == INTENT_PINCH || intent == INTENT_GRAB;
    double closeness = (PINCH_BEGINS - measures->index_gap) / (PINCH_BEGINS - TIPS_TOUCH);
    follow_level(hand, GESTURE_PINCH, unit(closeness) * may_pinch, dt);
    follow_level(hand, GESTURE_GRAB, unit(measures->least_curl) * may_grab, dt);
}

static void follow_clicks(struct hand *hand, const struct hand_measures *measures)
{
    enum intent intent = hand->intent.current;
    bool has_tips = !isnan(measures->index_gap);
    bool has_fingers = !isnan(measures->least_curl);
    bool has_palm = !isnan(measures->palm_from_head);
    set_click(hand, GESTURE_PINCH_CLICK, has_tips, intent == INTENT_PINCH);
    set_click(hand, GESTURE_MENU, has_tips, intent == INTENT_MENU);
    set_click(hand, GESTURE_GRAB_CLICK, has_fingers, intent == INTENT_GRAB);
    set_click(hand, GESTURE_TELEPORT, has_fingers, intent == INTENT_TELEPORT);
    set_click(hand, GESTURE_POINT, has_fingers, intent == INTENT_NONE && hand->intent.is_pointing);
    set_click(hand, GESTURE_FACING, has_palm, hand->intent.faces_head);
}

/* The stick stands where the hand was when the tips met, and faces as the player did then. */
static void follow_stick(struct hand *hand, const struct hand_measures *measures)
{
    bool is_known = measures->has_place && !isnan(measures->middle_gap);
    bool is_touched = hand->intent.current == INTENT_STICK;
    if (hand->gestures[GESTURE_STICK_TOUCH].numbers[0] == 0)
        hand->stick_centre = measures->place;
    set_click(hand, GESTURE_STICK_TOUCH, is_known, is_touched);
    hand->known[GESTURE_STICK] = is_known;
    hand->gestures[GESTURE_STICK] = value_rest;
    if (!is_touched)
        return;
    vec3s moved = glms_vec3_sub(measures->place.position, hand->stick_centre.position);
    moved = rotated(glms_quat_conjugate(hand->stick_centre.rotation), moved);
    float scale = 1 / fmaxf(hypotf(moved.x, moved.z), STICK_TRAVEL);
    hand->gestures[GESTURE_STICK] = (union value){{moved.x * scale, -moved.z * scale}};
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

static void follow_gestures(struct hand *hand, const struct hand_measures *measures,
                            const struct hand_sample *sample, double dt)
{
    bool was_teleporting = hand->intent.current == INTENT_TELEPORT;
    hand_intent_follow(&hand->intent, measures, sample->time, sample->is_exact);
    hand->has_called_off = was_teleporting && hand->intent.current == INTENT_NONE;
    follow_levels(hand, measures, dt);
    follow_clicks(hand, measures);
    follow_stick(hand, measures);
}

void hand_follow(struct hand *hand, int side, const struct hand_sample *sample)
{
    static const union value no_joints[JOINT_COUNT];
    double dt = to_seconds(sample->time - hand->time);
    if (sample->is_exact || dt > LONGEST_PAUSE)
        dt = 0;
    else
        dt = fmax(dt, SHORTEST_PAUSE);
    hand->time = sample->time;

    const union value *joints = sample->joints;
    struct hand_measures measures = hand_measure(joints, &sample->head);
    for (int finger = 0; finger < FINGER_COUNT; finger++)
        follow_level(hand, GESTURE_CURL + finger, unit(measures.curls[finger]), dt);
    if (sample->holds_controller) {
        joints = no_joints;
        measures = hand_measure(joints, &sample->head);
    }
    follow_gestures(hand, &measures, sample, dt);
    double ease = aim_ease(hand, measures.index_gap, dt);
    hand->gap = measures.index_gap;

    bool tracked = value_pose_is_tracked(&joints[JOINT_WRIST]);
    hand->gestures[GESTURE_AIM] = value_rest;
    hand->gestures[GESTURE_GRIP] = value_rest;
    if (tracked) {
        follow_aim(hand, joints, dt, ease);
        hand->gestures[GESTURE_GRIP] = grip_of(side, joints);
    }
    hand->known[GESTURE_AIM] = hand->known[GESTURE_GRIP] = tracked;
}
