#include "assignment.h"

#include "add_ons.h"
#include "alloc.h"
#include "copies.h"

enum {
    MAX_ABSENT_DEVICES = 512
};

/* A device that has left, remembered for its return. */
struct absent_device {
    char *id;
    char *mark; /* NULL unless it has one */
    struct former_place place;
};

static bool is_automatic(const struct assignment *assignment)
{
    return assignment->mode == ASSIGN_AUTO || assignment->mode == ASSIGN_SPREAD;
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
        if (is_automatic(assignment) ? device_group_of(placement->device) == GROUP_NONE
                                     : device_holds_slot(placement->device))
            taken |= placement->players;
    }
    return taken;
}

static player_set lowest_of(player_set players)
{
    return only_player(first_player(players));
}

static player_set free_slot(const struct assignment *assignment)
{
    return lowest_of(everybody(assignment) & ~taken_slots(assignment));
}

static bool gives_way(const struct placement *placement)
{
    return placement->is_idle && !placement->chosen;
}

/* Returns the players who have a pad for which gives_way() is as given. */
static player_set slots_of_pads(const struct assignment *assignment, bool giving_way)
{
    player_set slots = 0;
    for (size_t i = 0; i < assignment->count; i++) {
        const struct placement *placement = &assignment->placements[i];
        if (device_group_of(placement->device) == GROUP_NONE && gives_way(placement) == giving_way)
            slots |= placement->players;
    }
    return slots;
}

player_set assignment_idle_slots(const struct assignment *assignment)
{
    return slots_of_pads(assignment, true);
}

/* Those in which no pad is played with. */
static player_set open_slots(const struct assignment *assignment)
{
    return everybody(assignment) & ~slots_of_pads(assignment, false);
}

/* A free slot comes first, and then one whose pad is idle. */
static player_set slot_for_used_pad(const struct assignment *assignment)
{
    player_set free = free_slot(assignment);
    if (free || !is_automatic(assignment))
        return free;
    return lowest_of(open_slots(assignment));
}

/* Those whose pad was played with, and has dropped out. */
static player_set awaited_slots(const struct assignment *assignment)
{
    player_set slots = 0;
    for (size_t i = 0; i < assignment->absent.count; i++) {
        const struct former_place *place = &assignment->absent.devices[i].place;
        if (place->is_used_pad)
            slots |= place->players;
    }
    return slots;
}

player_set assignment_slot_in_turn(const struct assignment *assignment, const struct placement *pad)
{
    if (!is_automatic(assignment) || pad->chosen)
        return 0;
    if (assignment->player_count == 1)
        return only_player(1);
    player_set open = open_slots(assignment);
    if (!pad->players) {
        player_set abandoned = awaited_slots(assignment) & ~taken_slots(assignment);
        return lowest_of(abandoned ? abandoned : open);
    }
    /* A pad that has a slot does not leave it for one whose player is waiting for another pad. */
    player_set reserved = awaited_slots(assignment) & ~pad->players;
    return lowest_of(open & ~reserved);
}

player_set assignment_slot_for_desk(const struct assignment *assignment,
                                    const struct placement *keyboard)
{
    if (keyboard->players & ~taken_slots(assignment))
        return keyboard->players;
    if (assignment->player_count == 1 || free_slot(assignment))
        return free_slot(assignment);
    /* Pads fill the slots from the lowest, so the highest is the last that one will want. */
    player_set open = open_slots(assignment);
    while (open != lowest_of(open))
        open &= ~lowest_of(open);
    return open;
}

static bool goes_together(enum device_group group)
{
    return group != GROUP_NONE && group != GROUP_ADD_ON;
}

static player_set player_of_group(const struct assignment *assignment, enum device_group group)
{
    for (size_t i = 0; goes_together(group) && i < assignment->count; i++) {
        const struct placement *placement = &assignment->placements[i];
        if (placement->players && device_group_of(placement->device) == group)
            return only_player(first_player(placement->players));
    }
    return 0;
}

player_set assignment_by_mode(const struct assignment *assignment, const struct device *device)
{
    if (assignment->mode == ASSIGN_JOIN && device_is_personal(device))
        return player_of_group(assignment, device_group_of(device));
    if (assignment->mode == ASSIGN_MANUAL)
        return 0;
    bool one_each = assignment->player_count > 1 && device_group_of(device) == GROUP_NONE;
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

bool assignment_displaces(const struct assignment *assignment, const struct placement *pad,
                          const struct placement *other)
{
    if (!is_automatic(assignment) || assignment->player_count == 1 || other->chosen)
        return false;
    if (device_group_of(pad->device) != GROUP_NONE || device_group_of(other->device) != GROUP_NONE)
        return false;
    player_set pin;
    if (assignment_pins(assignment, pad->rule, &pin))
        return pin & other->players;
    return !pad->is_idle && other->is_idle && (pad->players & other->players);
}

static void forget(struct absent_list *list, size_t index)
{
    free(list->devices[index].id);
    free(list->devices[index].mark);
    array_remove(list->devices, &list->count, index, sizeof *list->devices);
}

void absent_list_add(struct absent_list *list, const char *id, struct former_place place)
{
    if (list->count == MAX_ABSENT_DEVICES)
        forget(list, 0);
    list->devices =
        array_reserve(list->devices, &list->capacity, list->count + 1, sizeof *list->devices);
    list->devices[list->count++] = (struct absent_device){alloc_text(id), NULL, place};
}

void absent_list_finish(struct absent_list *list)
{
    while (list->count > 0)
        forget(list, list->count - 1);
    free(list->devices);
}

void assignment_expect(struct assignment *assignment, const struct absent_list *devices)
{
    for (size_t i = 0; i < devices->count; i++) {
        struct former_place place = devices->devices[i].place;
        place.players &= everybody(assignment);
        absent_list_add(&assignment->absent, devices->devices[i].id, place);
    }
}

/* A backend makes its ids of serial numbers or ports. A client's are whatever it likes. */
static char *mark_of(const struct device *device)
{
    const char *place = *device->serial ? device->serial : device->port;
    return device->owner && *place ? alloc_format("%s %s", device->device_class->name, place)
                                   : NULL;
}

/* Returns the list's count for a device that is not in it. */
static size_t find_absent(const struct absent_list *list, const struct device *device)
{
    char *mark = mark_of(device);
    size_t found = list->count;
    int best = 0;
    for (size_t i = 0; i < list->count; i++) {
        const struct absent_device *absent = &list->devices[i];
        int likeness = 2 * (mark && absent->mark && strcmp(absent->mark, mark) == 0) +
                       (strcmp(absent->id, device->id) == 0);
        found = likeness > best ? i : found;
        best = likeness > best ? likeness : best;
    }
    free(mark);
    return found;
}

/*
 * A returning pad whose slot went to another takes a free one rather than share a player. Returns
 * true if not even a pin is to change the result.
 */
static bool recall(struct assignment *assignment, struct placement *placement)
{
    size_t index = find_absent(&assignment->absent, placement->device);
    if (index == assignment->absent.count)
        return false;
    struct former_place place = assignment->absent.devices[index].place;
    forget(&assignment->absent, index);
    placement->is_idle &= place.is_idle;
    placement->players = place.players;
    placement->chosen = place.chosen;
    placement->assigned = place.chosen;
    if (place.chosen || device_group_of(placement->device) != GROUP_NONE)
        return place.overrides;

    bool passes_idle_pads = !placement->is_idle && is_automatic(assignment);
    player_set taken =
        passes_idle_pads ? slots_of_pads(assignment, false) : taken_slots(assignment);
    player_set other = passes_idle_pads ? slot_for_used_pad(assignment) : free_slot(assignment);
    if ((taken & place.players) && other)
        placement->players = other;
    return place.overrides;
}

struct placement *assignment_add(struct assignment *assignment, struct device *device,
                                 const struct device_rule *rule)
{
    struct placement placement = {
        .device = device,
        .rule = rule,
        .players = assignment_by_mode(assignment, device),
        .is_idle = device->origin != ORIGIN_CHOSEN && device_group_of(device) == GROUP_NONE,
    };
    if (device->whole) {
        const struct placement *whole = assignment_find(assignment, device->whole);
        placement.players = whole ? whole->players : 0;
    } else if (!recall(assignment, &placement)) {
        player_set wanted = only_player(device->wanted_player) & everybody(assignment);
        if (assignment_pins(assignment, rule, &wanted) || wanted) {
            placement.players = wanted;
            placement.chosen = true;
            placement.assigned = false;
        }
    }
    add_on_find_leader(assignment, &placement);
    assignment->placements = array_reserve(assignment->placements, &assignment->capacity,
                                           assignment->count + 1, sizeof placement);
    struct placement *added = &assignment->placements[assignment->count++];
    *added = placement;
    add_ons_gather(assignment, added);
    return added;
}

void assignment_remove(struct assignment *assignment, struct placement *placement)
{
    add_ons_leave(assignment, placement->device);
    copies_release(assignment, placement->device);
    /* A pin is the user's to change while the device is away. */
    player_set pinned;
    if ((placement->players || placement->chosen) && !placement->device->whole &&
        !assignment_pins(assignment, placement->rule, &pinned)) {
        struct absent_list *absent = &assignment->absent;
        bool is_pad = device_group_of(placement->device) == GROUP_NONE;
        struct former_place place = {
            .players = placement->players,
            .chosen = placement->chosen,
            .is_idle = placement->is_idle,
            .is_used_pad = is_pad && !placement->is_idle,
        };
        absent_list_add(absent, placement->device->id, place);
        absent->devices[absent->count - 1].mark = mark_of(placement->device);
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
    if (assignment->mode == ASSIGN_MANUAL || placement->device->whole || is_ignored(placement) ||
        device_group_of(placement->device) == GROUP_ADD_ON ||
        (is_automatic(assignment) && placement->chosen))
        return 0;
    player_set player = player_of_group(assignment, device_group_of(placement->device));
    if (player)
        return player;
    bool is_pad = device_group_of(placement->device) == GROUP_NONE;
    return is_pad ? slot_for_used_pad(assignment) : free_slot(assignment);
}

bool placement_follows(const struct placement *placement, const struct device *other)
{
    return !placement->players && !is_ignored(placement) && goes_together(device_group_of(other)) &&
           device_group_of(placement->device) == device_group_of(other);
}

void assignment_finish(struct assignment *assignment)
{
    absent_list_finish(&assignment->absent);
    free(assignment->placements);
}
