#include "assignment.h"

#include <assert.h>

#include "add_ons.h"
#include "alloc.h"
#include "copies.h"

static bool is_automatic(const struct assignment *assignment)
{
    return assignment->mode == ASSIGN_AUTO || assignment->mode == ASSIGN_SPREAD;
}

static bool is_pad(const struct device *device)
{
    return device_group_of(device) == GROUP_NONE;
}

static player_set everybody(const struct assignment *assignment)
{
    return only_player(assignment->player_count) * 2 - 1;
}

/* Under `auto`, a player who has the keyboard still gets a pad. */
static bool takes_slot(const struct assignment *assignment, const struct device *device)
{
    if (is_automatic(assignment))
        return is_pad(device);
    return device_holds_slot(device);
}

static player_set taken_slots(const struct assignment *assignment)
{
    player_set taken = assignment->desk_slot;
    for (size_t i = 0; i < assignment->count; i++) {
        const struct placement *placement = &assignment->placements[i];
        if (takes_slot(assignment, placement->device))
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
        if (is_pad(placement->device) && gives_way(placement) == giving_way)
            slots |= placement->players;
    }
    return slots;
}

player_set assignment_idle_slots(const struct assignment *assignment)
{
    return slots_of_pads(assignment, true);
}

/* Returns the slots that have no pad, or only idle ones. */
static player_set open_slots(const struct assignment *assignment)
{
    return everybody(assignment) & ~slots_of_pads(assignment, false) & ~assignment->desk_slot;
}

/* A free slot comes first, and then one whose pad is idle. */
static player_set slot_for_used_pad(const struct assignment *assignment)
{
    player_set free = free_slot(assignment);
    if (free || !is_automatic(assignment))
        return free;
    return lowest_of(open_slots(assignment));
}

/* Returns the slots whose pad was played with, and has dropped out. */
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
        if (abandoned)
            return lowest_of(abandoned);
        return lowest_of(open);
    }
    /* A pad that has a slot does not leave it for one whose player is waiting for another pad. */
    player_set reserved = awaited_slots(assignment) & ~pad->players;
    return lowest_of(open & ~reserved);
}

player_set assignment_slot_for_desk(const struct assignment *assignment,
                                    const struct placement *keyboard)
{
    if (assignment->desk_slot)
        return assignment->desk_slot;
    if (assignment->grows)
        return lowest_of(open_slots(assignment));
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

/* True for a group whose devices all go to one player, as keyboard and mouse do. */
static bool goes_together(enum device_group group)
{
    return group != GROUP_NONE && group != GROUP_ADD_ON;
}

static player_set player_of_group(const struct assignment *assignment, enum device_group group)
{
    if (!goes_together(group))
        return 0;
    for (size_t i = 0; i < assignment->count; i++) {
        const struct placement *placement = &assignment->placements[i];
        if (placement->players && device_group_of(placement->device) == group)
            return lowest_of(placement->players);
    }
    return 0;
}

player_set assignment_by_mode(const struct assignment *assignment, const struct device *device)
{
    if (assignment->mode == ASSIGN_JOIN && device_is_personal(device))
        return player_of_group(assignment, device_group_of(device));
    if (assignment->mode == ASSIGN_MANUAL)
        return 0;
    if (assignment->player_count > 1 && is_pad(device))
        return free_slot(assignment);
    return only_player(1);
}

bool assignment_pins(const struct assignment *assignment, const struct device_rule *rule,
                     player_set *out_players)
{
    if (!rule || !rule->pinned)
        return false;
    if (rule->players && !(rule->players & everybody(assignment)))
        return false;
    *out_players = rule->players & everybody(assignment);
    return true;
}

bool assignment_displaces(const struct assignment *assignment, const struct placement *pad,
                          const struct placement *other)
{
    if (!is_automatic(assignment) || assignment->player_count == 1 || other->chosen)
        return false;
    if (!is_pad(pad->device) || !is_pad(other->device))
        return false;
    player_set pin;
    if (assignment_pins(assignment, pad->rule, &pin))
        return pin & other->players;
    return !pad->is_idle && other->is_idle && (pad->players & other->players);
}

void assignment_expect(struct assignment *assignment, const struct absent_list *devices)
{
    for (size_t i = 0; i < devices->count; i++) {
        struct former_place place = devices->devices[i].place;
        place.players &= everybody(assignment);
        absent_list_add(&assignment->absent, devices->devices[i].id, place);
    }
}

/* A returning pad whose slot went to another takes a free one rather than share a player. */
static void avoid_sharing(const struct assignment *assignment, struct placement *pad)
{
    player_set taken = taken_slots(assignment);
    player_set other = free_slot(assignment);
    if (!pad->is_idle && is_automatic(assignment)) {
        /* Idle pads give way to it, so their slots are as good as free. */
        taken = slots_of_pads(assignment, false);
        other = slot_for_used_pad(assignment);
    }
    if ((taken & pad->players) && other)
        pad->players = other;
}

/* Puts a returning device where it was. Returns true if that holds even against a pin. */
static bool restore_place(struct assignment *assignment, struct placement *placement)
{
    size_t index = absent_list_find_seat(&assignment->absent, placement->device);
    if (index == assignment->absent.count)
        return false;
    struct former_place place = assignment->absent.devices[index].place;
    /* The real keyboard may yet come for the seat that it lends to the window's. */
    bool is_lent = placement->device->fallback && place.desk_class && !place.is_of_window;
    if (!is_lent)
        absent_list_forget(&assignment->absent, index);
    placement->is_idle &= place.is_idle;
    placement->players = place.players;
    placement->chosen = place.chosen;
    placement->assigned = place.chosen;
    if (!place.chosen && !place.relieves && is_pad(placement->device))
        avoid_sharing(assignment, placement);
    return place.overrides;
}

/* The user's pin comes before the player that the device itself asks for. */
static void apply_pin_or_request(const struct assignment *assignment, struct placement *placement)
{
    player_set wanted = only_player(placement->device->wanted_player) & everybody(assignment);
    bool is_pinned = assignment_pins(assignment, placement->rule, &wanted);
    if (!is_pinned && !wanted)
        return;
    placement->players = wanted;
    placement->chosen = true;
    placement->assigned = false;
}

static player_set players_of(const struct assignment *assignment, const struct device *device)
{
    const struct placement *placement = assignment_find(assignment, device);
    if (!placement)
        return 0;
    return placement->players;
}

struct placement *assignment_add(struct assignment *assignment, struct device *device,
                                 const struct device_rule *rule)
{
    struct placement placement = {
        .device = device,
        .rule = rule,
        .players = assignment_by_mode(assignment, device),
        .is_idle = device->origin != ORIGIN_CHOSEN && is_pad(device),
    };
    if (device->whole)
        placement.players = players_of(assignment, device->whole);
    else if (!restore_place(assignment, &placement))
        apply_pin_or_request(assignment, &placement);
    add_on_find_leader(assignment, &placement);
    assignment->placements = array_reserve(assignment->placements, &assignment->capacity,
                                           assignment->count + 1, sizeof placement);
    struct placement *added = &assignment->placements[assignment->count++];
    *added = placement;
    add_ons_gather(assignment, added);
    return added;
}

static void remember_place(struct assignment *assignment, const struct placement *placement)
{
    const struct device *device = placement->device;
    if (device->whole || (!placement->players && !placement->chosen))
        return;
    /* A pin is the user's to change while the device is away. */
    player_set pinned;
    if (assignment_pins(assignment, placement->rule, &pinned))
        return;

    struct former_place place = {
        .players = placement->players,
        .chosen = placement->chosen,
        .is_idle = placement->is_idle,
        .is_used_pad = is_pad(device) && !placement->is_idle,
    };
    absent_list_add_device(&assignment->absent, device, place);
}

void assignment_remove(struct assignment *assignment, struct placement *placement)
{
    size_t index = (size_t)(placement - assignment->placements);
    assert(index < assignment->count);
    add_ons_leave(assignment, placement->device);
    copies_release(assignment, placement->device);
    remember_place(assignment, placement);
    array_remove(assignment->placements, &assignment->count, index, sizeof *placement);
}

void assignment_forget(struct assignment *assignment, const struct device *device)
{
    size_t index = absent_list_find(&assignment->absent, device);
    if (index < assignment->absent.count)
        absent_list_forget(&assignment->absent, index);
}

/* Gives where a device is, or else where it was. Returns false if neither is known. */
static bool find_place(const struct assignment *assignment, const struct device *device,
                       struct former_place *out_place)
{
    const struct placement *placement = assignment_find(assignment, device);
    if (placement) {
        *out_place = (struct former_place){
            .players = placement->players,
            .chosen = placement->assigned,
            .overrides = placement->assigned,
            .is_idle = placement->is_idle,
            .relieves = true,
        };
        return true;
    }
    size_t index = absent_list_find(&assignment->absent, device);
    if (index == assignment->absent.count)
        return false;
    *out_place = assignment->absent.devices[index].place;
    return true;
}

bool assignment_hand_over(struct assignment *assignment, const struct device *from,
                          const struct device *to)
{
    struct former_place place;
    if (!find_place(assignment, from, &place))
        return false;
    assignment_forget(assignment, from);

    /* A pad that was only just plugged in knows less than what is remembered of the other. */
    bool is_remembered = absent_list_find(&assignment->absent, to) < assignment->absent.count;
    if (place.relieves && place.is_idle && !place.chosen && is_remembered)
        return false;
    assignment_forget(assignment, to);
    absent_list_add(&assignment->absent, to->id, place);
    return place.players && (place.chosen || !place.is_idle);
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
    enum device_group group = device_group_of(placement->device);
    if (assignment->mode == ASSIGN_MANUAL || is_ignored(placement))
        return 0;
    if (placement->device->whole || group == GROUP_ADD_ON)
        return 0;
    /* Only in a lobby may a device that the game has sent away join again. */
    if (is_automatic(assignment) && placement->chosen)
        return 0;

    player_set player = player_of_group(assignment, group);
    if (player)
        return player;
    if (is_pad(placement->device))
        return slot_for_used_pad(assignment);
    return free_slot(assignment);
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
