#include "add_ons.h"

static bool is_free(const struct placement *placement)
{
    return device_group_of(placement->device) == GROUP_ADD_ON && !placement->leader &&
           !placement->chosen;
}

static bool has_room(const struct assignment *assignment, const struct placement *leader,
                     const struct device *add_on)
{
    bool room = device_group_of(leader->device) == GROUP_NONE &&
                leader->device->device_class == add_on->device_class;
    for (size_t i = 0; room && i < assignment->count; i++) {
        const struct placement *other = &assignment->placements[i];
        bool with_leader =
            other->chosen ? other->players & leader->players : other->leader == leader->device;
        room = !with_leader || device_group_of(other->device) != GROUP_ADD_ON ||
               !devices_overlap(other->device, add_on);
    }
    return room;
}

/* One that comes back prefers the leader that its player has. */
void add_on_find_leader(const struct assignment *assignment, struct placement *add_on)
{
    for (int any = 0; any <= 1; any++) {
        for (size_t i = 0; is_free(add_on) && i < assignment->count; i++) {
            const struct placement *leader = &assignment->placements[i];
            if ((any || (leader->players & add_on->players)) &&
                has_room(assignment, leader, add_on->device)) {
                add_on->leader = leader->device;
                add_on->players = leader->players;
            }
        }
    }
}

void add_ons_gather(struct assignment *assignment, const struct placement *leader)
{
    for (int any = 0; any <= 1; any++) {
        for (size_t i = 0; i < assignment->count; i++) {
            struct placement *add_on = &assignment->placements[i];
            if (is_free(add_on) && (any || (leader->players & add_on->players)) &&
                has_room(assignment, leader, add_on->device))
                add_on->leader = leader->device;
        }
    }
}

void add_ons_leave(struct assignment *assignment, const struct device *leader)
{
    for (size_t i = 0; i < assignment->count; i++) {
        if (assignment->placements[i].leader == leader)
            assignment->placements[i].leader = NULL;
    }
}
