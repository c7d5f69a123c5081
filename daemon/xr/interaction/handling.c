#include "handling.h"

#include "stick.h"

/* Of the whole travel in a second, for a stick while a ray holds. */
static const float NUDGE_SPEED = 0.5F;

static const enum contact contacts[] = {
    [REACH_RAY] = CONTACT_RAY,        [REACH_GRIP] = CONTACT_HAND,   [REACH_GAZE] = CONTACT_HAND,
    [REACH_POKE] = CONTACT_FINGERTIP, [REACH_DWELL] = CONTACT_DWELL,
};

/* Returns the pose of the point that operates the control, in the scene. */
static struct pose contact_pose(const struct avatar *avatar, const struct interactor *interactor)
{
    struct pose hand = pose_within(avatar->room, hold_hand(interactor));
    hand.position = point_within(hand, interactor->hold.contact_point);
    return hand;
}

/* A bare hand pinches a small switch with its fingertips, far from the middle of its fist. */
static vec3s contact_point_of(const struct avatar *avatar, const struct interactor *interactor,
                              struct pose hand, vec3s hit)
{
    vec3s tip = point_within(avatar->room, interactor->now.fingertip.position);
    if (interactor->hold.reach != REACH_GRIP)
        return hit;
    bool pinches = interactor->now.tip == TIP_FINGER &&
                   glms_vec3_distance(tip, hit) < glms_vec3_distance(hand.position, hit);
    if (pinches)
        return tip;
    return hand.position;
}

void handling_begin(const struct avatar *avatar, struct interactor *interactor,
                    const struct target *target)
{
    struct hold *hold = &interactor->hold;
    struct grip_start start = {.contact = contacts[target->reach], .hit = target->hit};
    /* The hold has no contact point yet, so this gives the pose of the hand itself. */
    start.hand = contact_pose(avatar, interactor);
    vec3s point = contact_point_of(avatar, interactor, start.hand, target->hit.point);
    if (target->reach != REACH_POKE)
        hold->contact_point = point_within(pose_inverse(start.hand), point);
    start.hand.position = point;
    hold->anchor_in_room = point_within(pose_inverse(avatar->room), target->hit.point);
    hold->leaps = avatar->origin.leaps;
    if (interactor->now.hand != HAND_NONE) {
        int side = interactor->now.hand == HAND_RIGHT;
        start.holders.sides[side] = (uint64_t)1 << (avatar->context.player - 1);
    }
    hold->grip = grip_create(avatar->context.controls, &start, avatar->time);
}

/* A ray may point anywhere, so it is too far off only if the player has left the handle too. */
static bool is_too_far(const struct avatar *avatar, const struct hold *hold, vec3s contact)
{
    vec3s anchor = scene_point_out(avatar->context.scene, hold->id, hold->anchor);
    if (glms_vec3_distance(contact, anchor) <= LONGEST_STRETCH)
        return false;
    if (hold->reach == REACH_GRIP)
        return true;
    vec3s where_it_was = point_within(avatar->room, hold->anchor_in_room);
    return hold->reach != REACH_DWELL && glms_vec3_distance(where_it_was, anchor) > LONGEST_STRETCH;
}

bool handling_follow(const struct avatar *avatar, struct interactor *interactor)
{
    /* A leap carries the hand along, which would throw a lever to its stop. */
    if (interactor->hold.leaps != avatar->origin.leaps)
        return false;
    struct pose contact = contact_pose(avatar, interactor);
    if (is_too_far(avatar, &interactor->hold, contact.position))
        return false;

    /* A stick can swing a door's handle far from its ray, and the player has not left it then. */
    struct hold *hold = &interactor->hold;
    if (hold->reach == REACH_RAY && stick_is_busy(interactor)) {
        vec3s anchor = scene_point_out(avatar->context.scene, hold->id, hold->anchor);
        hold->anchor_in_room = point_within(pose_inverse(avatar->room), anchor);
    }
    return grip_follow(interactor->hold.grip, contact, avatar->time);
}

void handling_steer(const struct avatar *avatar, const struct interactor *interactor)
{
    const struct reading *before = &interactor->before;
    float share = (before->rotate + before->move) * NUDGE_SPEED * avatar->dt;
    grip_nudge(interactor->hold.grip, share, avatar->time);
}
