#include "climb.h"

#include "hold.h"

static bool climbs(const struct interactor *interactor)
{
    return interactor->hold.id && interactor->hold.kind == HOLD_CLIMB;
}

/* The game may have removed the node or moved the player, or the head may have been stuck. */
static bool is_in_reach(const struct avatar *avatar, const struct interactor *interactor)
{
    const struct scene *scene = avatar->context.scene;
    const struct hold *hold = &interactor->hold;
    if (!scene_find(scene, hold->id, NULL))
        return false;
    vec3s hand = point_within(avatar->room, interactor->before.grip.position);
    return glms_vec3_distance(hand, scene_point_out(scene, hold->id, hold->anchor)) <=
           LONGEST_STRETCH;
}

/* Returns NULL if no hand climbs. */
static const struct interactor *find_leader(struct avatar *avatar)
{
    const struct interactor *leader = NULL;
    for (size_t i = 0; i < avatar->interactor_count; i++) {
        struct interactor *interactor = avatar->interactors[i];
        if (!climbs(interactor))
            continue;
        if (!is_in_reach(avatar, interactor))
            hold_end(avatar, interactor, HOLD_BROKEN);
        else if (!leader || interactor->hold.order > leader->hold.order)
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
            other->hold.pin = scene_point_in(avatar->context.scene, other->hold.id,
                                             point_within(room, other->now.grip.position));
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
