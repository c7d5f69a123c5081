#include "hold.h"

#include "handling.h"
#include "search.h"

static const float MOVE_SPEED = 2;        /* metres a second */
static const float ROTATE_SPEED = 180;    /* degrees a second */
static const float NEAREST = 0.1F;        /* metres from the hand, to which it can be drawn */
static const float POKE_RELEASE = 0.005F; /* before the surface */
static const float POKE_REACH = 0.1F;     /* from the node, for a finger that has gone through */

static bool is_carried(const struct hold *hold)
{
    return !hold->grip && (hold->reach == REACH_RAY || hold->reach == REACH_GRIP);
}

void hold_begin(const struct avatar *avatar, struct interactor *interactor,
                const struct target *target)
{
    struct hold *hold = &interactor->hold;
    struct pose node = scene_pose_of(avatar->context.scene, target->candidate);
    *hold = (struct hold){
        .id = target->candidate,
        .reach = target->reach,
        .anchor = scene_point_in(avatar->context.scene, target->candidate, target->hit.point),
        .normal = glms_quat_rotatev(glms_quat_conjugate(node.rotation), target->hit.normal),
        .pose = node,
    };
    handling_begin(avatar, interactor, target);
    struct pose hand;
    if (!is_carried(hold) || !hold_find_hand(interactor, &hand))
        return;
    struct pose from_hand = pose_inverse(pose_within(avatar->room, hand));
    hold->anchor = point_within(from_hand, target->hit.point);
    hold->offset = pose_within(from_hand, node);
    hold->offset.position = glms_vec3_sub(hold->offset.position, hold->anchor);
    hold_follow(avatar, interactor);
}

/* The stick had its earlier position during the time that has passed, so that one counts. */
static void steer(const struct avatar *avatar, struct interactor *interactor, struct pose hand)
{
    struct hold *hold = &interactor->hold;
    const struct reading *before = &interactor->before;
    if (before->move != 0 && interactor->now.aims) {
        struct pose aim = pose_within(pose_inverse(hand), interactor->now.aim);
        vec3s forward = glms_quat_rotatev(aim.rotation, VECTOR(0, 0, -1));
        float depth = glms_vec3_dot(glms_vec3_sub(hold->anchor, aim.position), forward);
        float furthest = (float)keys_number(&interactor->keys, KEY_DISTANCE);
        float goal = glm_clamp(depth + before->move * MOVE_SPEED * avatar->dt,
                               fminf(depth, NEAREST), fmaxf(depth, furthest));
        hold->anchor = glms_vec3_muladds(forward, goal - depth, hold->anchor);
    }
    if (before->rotate != 0) {
        vec3s up = glms_quat_rotatev(glms_quat_conjugate(hand.rotation), VECTOR(0, 1, 0));
        versors spin = glms_quatv(glm_rad(-before->rotate * ROTATE_SPEED * avatar->dt), up);
        hold->offset = pose_within((struct pose){.rotation = spin}, hold->offset);
        hold->offset.rotation = glms_quat_normalize(hold->offset.rotation);
    }
}

/* Returns the anchor in the scene's space, for a hold that does not carry its node. */
static vec3s anchor_of(const struct avatar *avatar, const struct hold *hold)
{
    return scene_point_out(avatar->context.scene, hold->id, hold->anchor);
}

static vec3s normal_of(const struct hold *hold)
{
    return glms_quat_rotatev(hold->pose.rotation, hold->normal);
}

static bool follow_poke(const struct avatar *avatar, struct interactor *interactor)
{
    struct hold *hold = &interactor->hold;
    vec3s tip = point_within(avatar->room, interactor->now.fingertip.position);
    if (!interactor->now.points)
        return false;
    vec3s pressing_tip = tip;
    if (hold->grip)
        pressing_tip = grip_without_travel(hold->grip, tip);
    vec3s from_entry = glms_vec3_sub(pressing_tip, anchor_of(avatar, hold));
    bool is_pressed_in = glms_vec3_dot(from_entry, normal_of(hold)) < POKE_RELEASE;
    if (!is_pressed_in)
        return false;
    struct scene_filter only_it = filter_only(&hold->id);
    struct hit hit;
    return scene_touch(avatar->context.scene, tip, POKE_REACH, &only_it, &hit);
}

bool hold_follow(const struct avatar *avatar, struct interactor *interactor)
{
    struct hold *hold = &interactor->hold;
    const struct node_state *state = scene_find(avatar->context.scene, hold->id, NULL);
    struct pose hand;
    if (!state || !interactor_accepts(avatar, interactor, hold->id, state) ||
        state->max_select == 0)
        return false;
    if (!is_carried(hold)) {
        hold->pose = scene_pose_of(avatar->context.scene, hold->id);
        if (hold->reach == REACH_POKE && !follow_poke(avatar, interactor))
            return false;
        if (hold->grip)
            return handling_follow(avatar, interactor);
        return true;
    }
    if (!hold_find_hand(interactor, &hand))
        return false;
    struct pose in_room =
        pose_within(hand, (struct pose){glms_vec3_add(hold->anchor, hold->offset.position),
                                        hold->offset.rotation});
    motion_add(&hold->motion, in_room, avatar->time);
    hold->pose = pose_within(avatar->room, in_room);
    return true;
}

void hold_steer(const struct avatar *avatar, struct interactor *interactor)
{
    struct pose hand;
    if (interactor->hold.grip)
        handling_steer(avatar, interactor);
    else if (is_carried(&interactor->hold) && hold_find_hand(interactor, &hand))
        steer(avatar, interactor, hand);
}

void hold_describe(const struct avatar *avatar, struct interactor *interactor)
{
    const struct hold *hold = &interactor->hold;
    struct target *target = &interactor->target;
    struct pose hand;
    hold_find_hand(interactor, &hand);
    hand = pose_within(avatar->room, hand);
    if (is_carried(hold))
        target->hit.point = point_within(hand, hold->anchor);
    else
        target->hit.point = anchor_of(avatar, hold);
    target->hit.normal = normal_of(hold);
    target->candidate = hold->id;
    target->cap = NO_CAP;
    target->line[0] = hand.position;
    target->line[1] = target->hit.point;
    target->line_count = 0;
    if (hold->reach == REACH_RAY)
        target->line_count = 2;
}
