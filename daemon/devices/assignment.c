#include "assignment.h"

#include "alloc.h"

enum {
    MAX_ABSENT_DEVICES = 256
};

/* A device that has left, remembered for its return. */
struct absent_device {
    char *id;
    player_set players;
    bool chosen;
};

static enum device_group group_of(const struct device *device)
{
    return device->device_class->group;
}

static player_set everybody(const struct assignment *assignment)
{
    return only_player(assignment->player_count) * 2 - 1;
}

/* Under `auto`, a player who has the keyboard still gets a pad. */
static player_set taken_slots(const struct assignment *assignment)
{
    player_set taken = 0;
    for (size_t i = 0; i < assignment->count; i++) {
        const struct placement *placement = &assignment->placements[i];
        if (assignment->mode != ASSIGN_AUTO || group_of(placement->device) == GROUP_NONE)
            taken |= placement->players;
    }
    return taken;
}

static player_set free_slot(const struct assignment *assignment)
{
    return only_player(first_player(everybody(assignment) & ~taken_slots(assignment)));
}

static player_set player_of_group(const struct assignment *assignment, enum device_group group)
{
    for (size_t i = 0; group != GROUP_NONE && i < assignment->count; i++) {
        const struct placement *placement = &assignment->placements[i];
        if (placement->players && group_of(placement->device) == group)
            return only_player(first_player(placement->players));
    }
    return 0;
}

player_set assignment_by_mode(const struct assignment *assignment, const struct device *device)
{
    if (assignment->mode == ASSIGN_JOIN)
        return player_of_group(assignment, group_of(device));
    if (assignment->mode == ASSIGN_MANUAL)
        return 0;
    bool one_each = assignment->player_count > 1 && group_of(device) == GROUP_NONE;
    return one_each ? free_slot(assignment) : only_player(1);
}

bool assignment_pins(const struct assignment *assignment, const struct device_rule *rule,
                     player_set *out_players)
{
    if (!rule || !rule->pinned || (rule->players && !(rule->players & everybody(assignment))))
        return false;
    *out_players = rule->players & everybody(assignment);
    return true;
}

bool assignment_displaces(const struct assignment *assignment, const struct placement *pinned,
                          const struct placement *other)
{
    player_set players;
    return assignment->mode == ASSIGN_AUTO && assignment->player_count > 1 && !other->chosen &&
           assignment_pins(assignment, pinned->rule, &players) && (players & other->players) &&
           group_of(pinned->device) == GROUP_NONE && group_of(other->device) == GROUP_NONE;
}

static void forget(struct assignment *assignment, size_t index)
{
    free(assignment->absent[index].id);
    array_remove(assignment->absent, &assignment->absent_count, index, sizeof *assignment->absent);
}

/* A returning pad whose slot went to another takes a free one rather than share a player. */
static void recall(struct assignment *assignment, struct placement *placement)
{
    for (size_t i = 0; i < assignment->absent_count; i++) {
        const struct absent_device *absent = &assignment->absent[i];
        if (strcmp(absent->id, placement->device->id) != 0)
            continue;
        bool displaced = !absent->chosen && group_of(placement->device) == GROUP_NONE &&
                         (taken_slots(assignment) & absent->players) && free_slot(assignment);
        placement->players = displaced ? free_slot(assignment) : absent->players;
        placement->chosen = absent->chosen;
        forget(assignment, i);
        return;
    }
}

struct placement *assignment_add(struct assignment *assignment, struct device *device,
                                 const struct device_rule *rule)
{
    struct placement placement = {device, rule, assignment_by_mode(assignment, device), false};
    recall(assignment, &placement);
    if (only_player(device->wanted_player) & everybody(assignment))
        placement = (struct placement){device, rule, only_player(device->wanted_player), true};
    placement.chosen |= assignment_pins(assignment, rule, &placement.players);

    assignment->placements = array_reserve(assignment->placements, &assignment->capacity,
                                           assignment->count + 1, sizeof placement);
    assignment->placements[assignment->count] = placement;
    return &assignment->placements[assignment->count++];
}

void assignment_remove(struct assignment *assignment, struct placement *placement)
{
    /* A pin is the user's to change while the device is away. */
    player_set pinned;
    if ((placement->players || placement->chosen) &&
        !assignment_pins(assignment, placement->rule, &pinned)) {
        if (assignment->absent_count == MAX_ABSENT_DEVICES)
            forget(assignment, 0);
        assignment->absent =
            array_reserve(assignment->absent, &assignment->absent_capacity,
                          assignment->absent_count + 1, sizeof *assignment->absent);
        assignment->absent[assignment->absent_count++] = (struct absent_device){
            alloc_text(placement->device->id), placement->players, placement->chosen};
    }
    array_remove(assignment->placements, &assignment->count,
                 (size_t)(placement - assignment->placements), sizeof *placement);
}

struct placement *assignment_find(const struct assignment *assignment, const struct device *device)
{
    for (size_t i = 0; i < assignment->count; i++) {
        if (assignment->placements[i].device == device)
            return &assignment->placements[i];
    }
    return NULL;
}

static bool is_ignored(const struct placement *placement)
{
    return placement->rule && placement->rule->pinned && !placement->rule->players;
}

player_set assignment_slot_to_join(const struct assignment *assignment,
                                   const struct placement *placement)
{
    /* In a lobby, a device that the game has sent away may join again. */
    if (assignment->mode == ASSIGN_MANUAL || is_ignored(placement) ||
        (assignment->mode == ASSIGN_AUTO && placement->chosen))
        return 0;
    player_set player = player_of_group(assignment, group_of(placement->device));
    return player ? player : free_slot(assignment);
}

bool placement_follows(const struct placement *placement, const struct device *other)
{
    return !placement->players && !is_ignored(placement) && group_of(other) != GROUP_NONE &&
           group_of(placement->device) == group_of(other);
}

void assignment_finish(struct assignment *assignment)
{
    for (size_t i = 0; i < assignment->absent_count; i++)
        free(assignment->absent[i].id);
    free(assignment->absent);
    free(assignment->placements);
}
