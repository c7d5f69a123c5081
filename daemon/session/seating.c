#include "seating.h"

#include "add_ons.h"
#include "session_files.h"
#include "twins.h"

/* The longest time between the reports that two backends give of one press. */
static const nanoseconds ECHO = 100 * MILLISECOND;

static void tell_placed(const struct session *session, const struct placement *placement)
{
    const struct observer *observer = &session->context.observer;
    observer->placed(observer->data, session->context.time, placement);
}

/*
 * The next daemon may hear the other half of a pad, so the game keeps a seat for that too. A game
 * that Steam has started forwards only Steam's copy, which then needs the seat of the original.
 */
static void tell_other_half(const struct session *session, const struct placement *pad)
{
    struct placement seat = *pad;
    const struct placement *original = assignment_find(&session->assignment, pad->original);
    if (original && !original->other_half)
        seat = *original;
    seat.device = (struct device *)pad->other_half;
    tell_placed(session, &seat);
}

void seating_tell_placement(const struct session *session, const struct placement *placement)
{
    tell_placed(session, placement);
    for (size_t i = 0; i < session->assignment.count; i++) {
        const struct placement *pad = &session->assignment.placements[i];
        if (pad->other_half && (pad == placement || pad->original == placement->device))
            tell_other_half(session, pad);
    }
}

/* Counts the player's devices that make it present in the game. */
static size_t slot_holders(const struct player *player)
{
    size_t count = 0;
    for (size_t i = 0; i < player->mounts.count; i++)
        count += device_holds_slot(player->mounts.list[i].device);
    return count;
}

/* Mounts the device in those players. Returns those who have joined the game by it. */
static player_set attach(struct session *session, const struct placement *placement,
                         player_set players, bool swallow)
{
    player_set joined = 0;
    for (; players; players &= players - 1) {
        struct player *player = session_first_of(session, players);
        player_add_device(player, placement->device, placement->rule, swallow);
        session_plan_tick(session, player);
        if (device_holds_slot(placement->device) && slot_holders(player) == 1)
            joined |= only_player(player->number);
    }
    session->seating_changed = true;
    return joined;
}

/* Unmounts the device from those players. Returns those who have left the game with it. */
static player_set detach(struct session *session, const struct placement *placement,
                         player_set players)
{
    player_set left = 0;
    for (; players; players &= players - 1) {
        struct player *player = session_first_of(session, players);
        player_remove_device(player, placement->device);
        session_plan_tick(session, player);
        if (device_holds_slot(placement->device) && slot_holders(player) == 0)
            left |= only_player(player->number);
    }
    session->seating_changed = true;
    return left;
}

void seating_remount(struct session *session, const struct placement *placement)
{
    detach(session, placement, placement->players);
    attach(session, placement, placement->players, true);
}

static void emit_presence(const struct session *session, const char *name, player_set players,
                          const struct device *device)
{
    for (; players; players &= players - 1)
        session_emit(session, name,
                     (struct event_field[]){
                         integer_field("player", first_player(players)),
                         text_field("device", session_device_id(session, device)),
                         {0},
                     });
}

/* A device can bring a profile with it, and a card in a reader can bring any player one. */
static void follow_profiles(struct session *session, const struct placement *placement,
                            player_set players)
{
    if (*device_identity(placement->device))
        session_follow_profiles(session, session_everybody(session));
    else if (placement->rule)
        session_follow_profiles(session, players);
}

/* A device's parts leave before it and arrive after it, so that events name the device itself. */
static void move_parts(struct session *session, const struct device *whole, player_set players)
{
    for (size_t i = 0; i < session->assignment.count; i++) {
        struct placement *part = &session->assignment.placements[i];
        if (part->device->whole != whole)
            continue;
        detach(session, part, part->players & ~players);
        attach(session, part, players & ~part->players, true);
        part->players = players;
    }
}

static void move(struct session *session, struct placement *placement, player_set players)
{
    seating_move(session, placement, players, 0);
}

static void move_add_ons(struct session *session, const struct placement *leader)
{
    for (size_t i = 0; i < session->assignment.count; i++) {
        struct placement *add_on = &session->assignment.placements[i];
        if (add_on->leader == leader->device && !add_on->chosen &&
            add_on->players != leader->players)
            move(session, add_on, leader->players);
    }
}

void seating_move(struct session *session, struct placement *placement, player_set players,
                  player_set staying)
{
    player_set before = placement->players;
    placement->players = players;
    move_parts(session, placement->device, before & players);
    player_set left = detach(session, placement, before & ~players);
    emit_presence(session, "player.left", left & ~staying, placement->device);
    player_set joined = attach(session, placement, players & ~before, true);
    emit_presence(session, "player.joined", joined & ~staying, placement->device);
    move_parts(session, placement->device, players);
    seating_tell_placement(session, placement);
    follow_profiles(session, placement, before ^ players);
    move_add_ons(session, placement);
}

/* Moves the devices that the pad has displaced to wherever the session's mode puts them. */
static void make_way(struct session *session, const struct placement *pad)
{
    struct assignment *assignment = &session->assignment;
    for (size_t i = 0; i < assignment->count; i++) {
        struct placement *other = &assignment->placements[i];
        if (assignment_displaces(assignment, pad, other))
            move(session, other, assignment_by_mode(assignment, other->device));
    }
}

/* Mounting a device anew lets go of what it holds, so that is avoided where it can be. */
static void change_rule(struct session *session, struct placement *placement,
                        const struct device_rule *rule)
{
    player_set remounted = 0;
    if (!device_rules_read_alike(placement->rule, rule))
        remounted = placement->players;
    detach(session, placement, remounted);
    placement->rule = rule;
    attach(session, placement, remounted, true);
    for (player_set players = placement->players; players; players &= players - 1) {
        struct player *player = session_first_of(session, players);
        mounts_find(&player->mounts, placement->device)->rule = rule;
    }
}

/*
 * A rule pins a device if it names its players. A device whose pin is taken away is left without a
 * player here, so that the caller can seat it after every other.
 */
static void apply_rule(struct session *session, struct placement *placement,
                       const struct device_rule *rule)
{
    player_set old_pin = 0;
    player_set pin = 0;
    bool was_pinned = assignment_pins(&session->assignment, placement->rule, &old_pin);
    bool pinned = assignment_pins(&session->assignment, rule, &pin);
    change_rule(session, placement, rule);
    if (!placement->device->whole && (pinned != was_pinned || pin != old_pin)) {
        placement->chosen = pinned;
        placement->assigned = false;
        move(session, placement, pin);
    }
}

static void seat_if_unplaced(struct session *session, struct placement *placement)
{
    struct assignment *assignment = &session->assignment;
    if (placement->players || placement->chosen || placement->device->whole || placement->original)
        return;
    struct placement wanted = {.device = placement->device,
                               .players = assignment_by_mode(assignment, placement->device)};
    placement->leader = NULL;
    add_on_find_leader(assignment, &wanted);
    placement->leader = wanted.leader;
    move(session, placement, wanted.players);
}

void session_follow_rule(struct session *session, const struct device *device)
{
    struct placement *placement = assignment_find(&session->assignment, device);
    const struct device_rule *rule = device_rules_find(session->context.rules, device);
    if (!placement || placement->rule == rule)
        return;
    apply_rule(session, placement, rule);
    seat_if_unplaced(session, placement);
    make_way(session, placement);
    session_follow_profiles(session, placement->players);
}

void session_add_device(struct session *session, struct device *device, bool swallow,
                        nanoseconds now)
{
    session_catch_up(session, now);
    const struct placement *placement = assignment_add(
        &session->assignment, device, device_rules_find(session->context.rules, device));
    player_set joined = attach(session, placement, placement->players, swallow);
    session_tell_device(session, device, DEVICE_ADDED);
    /* The user's rule for the whole device may match only this twin of it. */
    if (device_is_twin(device))
        session_follow_rule(session, device->whole);
    if (device->whole)
        return;
    session_emit(session, "device.added",
                 (struct event_field[]){
                     text_field("device", session_device_id(session, device)),
                     text_field("class", device->device_class->name),
                     text_field("name", device_name_for(device, session->process.is_sandboxed)),
                     integer_field("player", first_player(placement->players)),
                     {0},
                 });
    emit_presence(session, "player.joined", joined, device);
    seating_tell_placement(session, placement);
    make_way(session, placement);
    follow_profiles(session, placement, placement->players);
    move_add_ons(session, placement);
}

void session_remove_device(struct session *session, const struct device *device, nanoseconds now)
{
    session_catch_up(session, now);
    struct placement *placement = assignment_find(&session->assignment, device);
    assert(placement);
    move_parts(session, device, 0);
    player_set left = detach(session, placement, placement->players);
    session_tell_device(session, device, DEVICE_REMOVED);
    if (!device->whole)
        session_emit(
            session, "device.removed",
            (struct event_field[]){text_field("device", session_device_id(session, device)), {0}});
    emit_presence(session, "player.left", left, device);
    struct placement gone = *placement;
    assignment_remove(&session->assignment, placement);
    follow_profiles(session, &gone, gone.players);
}

void seating_join(struct session *session, struct placement *placement)
{
    struct assignment *assignment = &session->assignment;
    player_set player = assignment_slot_to_join(assignment, placement);
    if (!player)
        return;
    placement->chosen = false;
    placement->assigned = false;
    move(session, placement, player);
    make_way(session, placement);
    struct placement *twin = assignment_find(assignment, placement->device->twin);
    if (twin)
        twin->echo_ends = session->context.time + ECHO;
    for (size_t i = 0; i < assignment->count; i++) {
        if (placement_follows(&assignment->placements[i], placement->device))
            move(session, &assignment->placements[i], player);
    }
}

struct placement *session_find_device(const struct session *session, const char *id)
{
    struct placement *found = NULL;
    for (size_t i = 0; i < session->assignment.count; i++) {
        struct placement *placement = &session->assignment.placements[i];
        if (strcmp(session_device_id(session, placement->device), id) != 0 ||
            placement->device->whole)
            continue;
        if (!found || placement->device->owner == session->owner)
            found = placement;
    }
    return found;
}

void session_assign(struct session *session, struct placement *placement, player_set players,
                    nanoseconds now)
{
    session_catch_up(session, now);
    placement->chosen = true;
    placement->assigned = true;
    placement->original = NULL;
    move(session, placement, players);
}

void session_swap_seats(struct session *session, const struct device *a, const struct device *b,
                        nanoseconds now)
{
    struct placement *first = assignment_find(&session->assignment, a);
    struct placement *second = assignment_find(&session->assignment, b);
    if (!first || !second)
        return;
    /* The user's pins name the hardware itself, so they are never wrong. */
    if ((first->chosen && !first->assigned) || (second->chosen && !second->assigned))
        return;
    session_catch_up(session, now);
    player_set was_first = first->players;
    player_set both = first->players | second->players;
    seating_move(session, first, second->players, both);
    seating_move(session, second, was_first, both);
}

void session_replace_rules(struct session *session, struct device_rules *rules)
{
    struct assignment *assignment = &session->assignment;
    struct device_rules *old = session->context.rules;
    session->context.rules = rules;
    for (size_t i = 0; i < assignment->count; i++) {
        struct placement *placement = &assignment->placements[i];
        const struct device_rule *rule = device_rules_find(rules, placement->device);
        if (rule || placement->rule)
            apply_rule(session, placement, rule);
    }
    for (size_t i = 0; i < assignment->count; i++)
        make_way(session, &assignment->placements[i]);
    for (size_t i = 0; i < assignment->count; i++)
        seat_if_unplaced(session, &assignment->placements[i]);
    device_rules_destroy(old);
}
