#include "climb.h"

#include "hold.h"

/* A hand that goes further and faster than this has not moved: its tracking has jumped. */
static const float SHORTEST_JUMP = 0.1F; /* metres */
static const float FASTEST_HAND = 8;     /* metres a second */

static bool climbs(const struct interactor *interactor)
{
    return interactor->hold.id && interactor->hold.kind == HOLD_CLIMB;
}

static bool is_within_stretch(const struct avatar *avatar, const struct hold *hold, vec3s grip)
{
    vec3s anchor = scene_point_out(avatar->context.scene, hold->id, hold->anchor);
    return glms_vec3_distance(point_within(avatar->room, grip), anchor) <= LONGEST_STRETCH;
}

/* The game may have removed the node or moved the player, or the head may have been stuck. */
static bool is_in_reach(const struct avatar *avatar, const struct interactor *interactor)
{
    return scene_find(avatar->context.scene, interactor->hold.id, NULL) &&
           is_within_stretch(avatar, &interactor->hold, interactor->before.grip.position);
}

static void pin_hand(const struct avatar *avatar, struct interactor *interactor, struct pose room)
{
    vec3s hand = point_within(room, interactor->now.grip.position);
    interactor->hold.pin = scene_point_in(avatar->context.scene, interactor->hold.id, hand);
}

/* Many steps come between two readings of a hand, and leave its pose as it is. */
static bool has_new_reading(const struct interactor *interactor)
{
    union value before = pose_to_value(interactor->before.grip);
    union value now = pose_to_value(interactor->now.grip);
    return !value_equal(VALUE_POSE, &before, &now);
}

/* If the head has jumped too, the whole room has. Following the hand then keeps the view still. */
static bool has_jumped(const struct avatar *avatar, const struct interactor *interactor)
{
    const struct hold *hold = &interactor->hold;
    float elapsed = (float)to_seconds(avatar->time - hold->read_at);
    float furthest = fmaxf(SHORTEST_JUMP, FASTEST_HAND * elapsed);
    if (glms_vec3_distance(hold->head, avatar->head.position) > furthest)
        return false;
    const struct reading *before = &interactor->before;
    return !before->grips ||
           glms_vec3_distance(before->grip.position, interactor->now.grip.position) > furthest;
}

/* A hand that jumps, or is found again somewhere else, holds on from there and moves nobody. */
static void absorb_jump(struct avatar *avatar, struct interactor *interactor)
{
    if (!has_new_reading(interactor))
        return;
    bool is_jump = has_jumped(avatar, interactor);
    interactor->hold.read_at = avatar->time;
    interactor->hold.head = avatar->head.position;
    if (!is_jump)
        return;
    if (is_within_stretch(avatar, &interactor->hold, interactor->now.grip.position)) {
        pin_hand(avatar, interactor, avatar->room);
        return;
    }
    hold_end(avatar, interactor, HOLD_BROKEN);
    avatar->climb_was_cut_off = true;
}

/* Returns NULL if no hand climbs. */
static const struct interactor *find_leader(struct avatar *avatar)
{
    const struct interactor *leader = NULL;
    for (size_t i = 0; i < avatar->interactor_count; i++) {
        struct interactor *interactor = avatar->interactors[i];
        if (!climbs(interactor))
            continue;
        if (is_in_reach(avatar, interactor))
            absorb_jump(avatar, interactor);
        else
            hold_end(avatar, interactor, HOLD_BROKEN);
        if (climbs(interactor) && (!leader || interactor->hold.order > leader->hold.order))
            leader = interactor;
    }
    return leader;
}

/* The other hands slide, so that the player does not jump when one of them takes the lead. */
static void pin_others(struct avatar *avatar, const struct interactor *leader)
{
    struct pose room = origin_pose(&avatar->origin);
    for (size_t i = 0; i < avatar->interactor_count; i++) {
        struct interactor *other = avatar->interactors[i];
        if (climbs(other) && other != leader)
            pin_hand(avatar, other, room);
    }
}

bool climb_step(struct avatar *avatar)
{
    const struct interactor *leader = find_leader(avatar);
    if (climb_is_over(avatar)) {
        body_let_go(avatar, avatar->climb_was_cut_off);
        return true;
    }
    if (!leader)
        return false;
    vec3s pin = scene_point_out(avatar->context.scene, leader->hold.id, leader->hold.pin);
    body_climb(avatar, glms_vec3_sub(pin, point_within(avatar->room, leader->now.grip.position)));
    pin_others(avatar, leader);
    return true;
}

bool climb_is_over(const struct avatar *avatar)
{
    if (avatar->body.state != BODY_CLIMBING)
        return false;
    for (size_t i = 0; i < avatar->interactor_count; i++) {
        if (climbs(avatar->interactors[i]))
            return false;
    }
    return true;
}

void climb_stop(struct avatar *avatar)
{
    for (size_t i = 0; i < avatar->interactor_count; i++) {
        if (climbs(avatar->interactors[i]))
            hold_end(avatar, avatar->interactors[i], HOLD_BROKEN);
    }
}
