#include "add_ons.h"

static bool needs_leader(const struct placement *placement)
{
    return device_group_of(placement->device) == GROUP_ADD_ON && !placement->leader &&
           !placement->chosen;
}

/* The user or the game may have put an add-on beside a leader, without pairing the two. */
static bool is_with_leader(const struct placement *add_on, const struct placement *leader)
{
    if (add_on->chosen)
        return add_on->players & leader->players;
    return add_on->leader == leader->device;
}

/* True if the leader is of the add-on's class, and has no add-on with the same inputs yet. */
static bool has_room(const struct assignment *assignment, const struct placement *leader,
                     const struct device *add_on)
{
    if (device_group_of(leader->device) != GROUP_NONE ||
        leader->device->device_class != add_on->device_class)
        return false;
    for (size_t i = 0; i < assignment->count; i++) {
        const struct placement *other = &assignment->placements[i];
        if (device_group_of(other->device) == GROUP_ADD_ON && is_with_leader(other, leader) &&
            devices_overlap(other->device, add_on))
            return false;
    }
    return true;
}

/* An add-on that comes back prefers the leader that its player has. Returns NULL for none. */
static const struct placement *choose_leader(const struct assignment *assignment,
                                             const struct placement *add_on)
{
    const struct placement *first = NULL;
    for (size_t i = 0; i < assignment->count; i++) {
        const struct placement *leader = &assignment->placements[i];
        if (!has_room(assignment, leader, add_on->device))
            continue;
        if (leader->players & add_on->players)
            return leader;
        if (!first)
            first = leader;
    }
    return first;
}

void add_on_find_leader(const struct assignment *assignment, struct placement *add_on)
{
    if (!needs_leader(add_on))
        return;
    const struct placement *leader = choose_leader(assignment, add_on);
    if (!leader)
        return;
    add_on->leader = leader->device;
    add_on->players = leader->players;
}

static void offer_leader(const struct assignment *assignment, struct placement *add_on,
                         const struct placement *leader)
{
    if (needs_leader(add_on) && has_room(assignment, leader, add_on->device))
        add_on->leader = leader->device;
}

void add_ons_gather(struct assignment *assignment, const struct placement *leader)
{
    for (size_t i = 0; i < assignment->count; i++) {
        if (assignment->placements[i].players & leader->players)
            offer_leader(assignment, &assignment->placements[i], leader);
    }
    for (size_t i = 0; i < assignment->count; i++)
        offer_leader(assignment, &assignment->placements[i], leader);
}

void add_ons_leave(struct assignment *assignment, const struct device *leader)
{
    for (size_t i = 0; i < assignment->count; i++) {
        if (assignment->placements[i].leader == leader)
            assignment->placements[i].leader = NULL;
    }
}
