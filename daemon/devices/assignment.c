#include "assignment.h"

#include "alloc.h"

enum {
    MAX_ABSENT_DEVICES = 256
};

/* A device that has left, remembered for its return. */
struct absent_device {
    char *id;
    int player;
    bool chosen;
};

/* Under `auto`, a player who has the keyboard still gets a pad. */
static bool slot_is_taken(const struct assignment *assignment, int player)
{
    for (size_t i = 0; i < assignment->count; i++) {
        const struct placement *placement = &assignment->placements[i];
        if (placement->player == player && (assignment->mode != ASSIGN_AUTO ||
                                            placement->device->device_class->group == GROUP_NONE))
            return true;
    }
    return false;
}

static int free_slot(const struct assignment *assignment)
{
    for (int player = 1; player <= assignment->player_count; player++) {
        if (!slot_is_taken(assignment, player))
            return player;
    }
    return 0;
}

static int player_of_group(const struct assignment *assignment, enum device_group group)
{
    for (size_t i = 0; group != GROUP_NONE && i < assignment->count; i++) {
        const struct placement *placement = &assignment->placements[i];
        if (placement->player && placement->device->device_class->group == group)
            return placement->player;
    }
    return 0;
}

static int player_by_rule(const struct assignment *assignment, const struct device *device)
{
    enum device_group group = device->device_class->group;
    if (assignment->mode == ASSIGN_AUTO)
        return assignment->player_count == 1 || group != GROUP_NONE ? 1 : free_slot(assignment);
    return assignment->mode == ASSIGN_JOIN ? player_of_group(assignment, group) : 0;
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
        bool displaced = !absent->chosen && placement->device->device_class->group == GROUP_NONE &&
                         slot_is_taken(assignment, absent->player) && free_slot(assignment);
        placement->player = displaced ? free_slot(assignment) : absent->player;
        placement->chosen = absent->chosen;
        forget(assignment, i);
        return;
    }
}

struct placement *assignment_add(struct assignment *assignment, struct device *device)
{
    struct placement placement = {device, player_by_rule(assignment, device), false};
    recall(assignment, &placement);
    if (device->wanted_player && device->wanted_player <= assignment->player_count)
        placement = (struct placement){device, device->wanted_player, true};

    assignment->placements = array_reserve(assignment->placements, &assignment->capacity,
                                           assignment->count + 1, sizeof placement);
    assignment->placements[assignment->count] = placement;
    return &assignment->placements[assignment->count++];
}

void assignment_remove(struct assignment *assignment, struct placement *placement)
{
    if (placement->player || placement->chosen) {
        if (assignment->absent_count == MAX_ABSENT_DEVICES)
            forget(assignment, 0);
        assignment->absent =
            array_reserve(assignment->absent, &assignment->absent_capacity,
                          assignment->absent_count + 1, sizeof *assignment->absent);
        assignment->absent[assignment->absent_count++] = (struct absent_device){
            alloc_text(placement->device->id), placement->player, placement->chosen};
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

int assignment_slot_to_join(const struct assignment *assignment, const struct placement *placement)
{
    /* In a lobby, a device that the game has sent away may join again. */
    if (assignment->mode == ASSIGN_MANUAL || (assignment->mode == ASSIGN_AUTO && placement->chosen))
        return 0;
    int player = player_of_group(assignment, placement->device->device_class->group);
    return player ? player : free_slot(assignment);
}

bool placement_follows(const struct placement *placement, const struct device *other)
{
    enum device_group group = placement->device->device_class->group;
    return !placement->player && group != GROUP_NONE && group == other->device_class->group;
}

void assignment_finish(struct assignment *assignment)
{
    for (size_t i = 0; i < assignment->absent_count; i++)
        free(assignment->absent[i].id);
    free(assignment->absent);
    free(assignment->placements);
}
