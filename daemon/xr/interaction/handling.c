#include "handling.h"

static const float NUDGE_SPEED =
    0.5F; /* of the whole travel in a second, for a stick while a ray holds */

static const enum contact contacts[] = {
    [REACH_RAY] = CONTACT_RAY,
    [REACH_GRIP] = CONTACT_HAND,
    [REACH_POKE] = CONTACT_FINGERTIP,
    [REACH_DWELL] = CONTACT_DWELL,
};

/*
 * Gives the pose of the point that operates the control, in the scene. False if it is not tracked.
 */
static bool find_contact_pose(const struct avatar *avatar, const struct interactor *interactor,
                              struct pose *out_pose)
{
    const struct hold *hold = &interactor->hold;
    struct pose hand = interactor->now.fingertip;
    bool tracked = interactor->now.points;
    if (hold->reach != REACH_POKE)
        tracked = hold_find_hand(interactor, &hand);
    *out_pose = pose_within(pose_within(avatar->room, hand),
                            (struct pose){hold->contact_point, GLMS_QUAT_IDENTITY});
    return tracked;
}

/* A bare hand pinches a small switch with its fingertips, far from the middle of its fist. */
static vec3s contact_point_of(const struct avatar *avatar, const struct interactor *interactor,
                              struct pose hand, vec3s hit)
{
    vec3s tip = point_within(avatar->room, interactor->now.fingertip.position);
    if (interactor->hold.reach != REACH_GRIP)
        return hit;
    bool pinches = interactor->now.points &&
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
    find_contact_pose(avatar, interactor, &start.hand);
    vec3s point = contact_point_of(avatar, interactor, start.hand, target->hit.point);
    if (target->reach != REACH_POKE)
        hold->contact_point = point_within(pose_inverse(start.hand), point);
    start.hand.position = point;
    if (interactor->sources.hand != HAND_NONE) {
        int side = interactor->sources.hand == HAND_RIGHT;
        start.holders.sides[side] = (uint64_t)1 << (avatar->context.player - 1);
    }
    hold->grip = grip_create(avatar->context.controls, &start, avatar->time);
}

bool handling_follow(const struct avatar *avatar, struct interactor *interactor)
{
    struct pose contact;
    if (!find_contact_pose(avatar, interactor, &contact))
        return false;
    return grip_follow(interactor->hold.grip, contact, avatar->time);
}

/* It takes the stick's previous reading, since that is the one which held during dt. */
void handling_steer(const struct avatar *avatar, const struct interactor *interactor)
{
    const struct reading *before = &interactor->before;
    if (interactor->hold.reach == REACH_RAY)
        grip_nudge(interactor->hold.grip,
                   (before->rotate + before->move) * NUDGE_SPEED * avatar->dt, avatar->time);
}
