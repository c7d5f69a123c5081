#include "pick_up.h"

#include "copies.h"
#include "seating.h"
#include "twins.h"

static void emit_about(const struct session *session, const char *name,
                       const struct placement *placement)
{
    session_emit(session, name,
                 (struct event_field[]){
                     text_field("device", session_device_id(session, placement->device)),
                     integer_field("player", first_player(placement->players)),
                     {0},
                 });
}

static void move_and_tell(struct session *session, struct placement *placement, player_set players,
                          player_set staying)
{
    if (placement->players == players)
        return;
    seating_move(session, placement, players, staying);
    emit_about(session, "device.moved", placement);
}

/*
 * The pad swaps slots with any idle pad that is in its way. Both players still have a pad after
 * that, so the game is not told that one has left and joined.
 */
static void take_slot(struct session *session, struct placement *pad, player_set slot)
{
    struct assignment *assignment = &session->assignment;
    player_set vacated = pad->players;
    if (vacated == slot)
        return;
    player_set staying = 0;
    if (assignment_idle_slots(assignment) & slot)
        staying = vacated;
    move_and_tell(session, pad, slot, staying);
    for (size_t i = 0; i < assignment->count; i++) {
        struct placement *other = &assignment->placements[i];
        if (!assignment_displaces(assignment, pad, other))
            continue;
        player_set players = vacated;
        if (!players)
            players = assignment_by_mode(assignment, other->device);
        move_and_tell(session, other, players, vacated);
    }
}

static bool is_capturing(const struct session *session, player_set players)
{
    return players && session_first_of(session, players)->capture;
}

static void mark_used(struct session *session, struct placement *pad)
{
    pad->is_idle = false;
    seating_tell_placement(session, pad);
    emit_about(session, "device.used", pad);
}

/* The pad stays where it is during a capture, since its player was asked to press it. */
static void seat_in_turn(struct session *session, struct placement *pad)
{
    player_set slot = assignment_slot_in_turn(&session->assignment, pad);
    pad->is_idle = false;
    if (slot && !is_capturing(session, pad->players))
        take_slot(session, pad, slot);
    mark_used(session, pad);
}

/* The original takes over the copy's player, unless it has a pin or a lower slot already. */
static void seat_original(struct session *session, struct pad_pair pair)
{
    struct placement *original = pair.original;
    player_set slot = pair.copy->players;
    if (!slot || pair.copy->is_idle)
        return;
    bool has_lower_slot = !original->is_idle && original->players && original->players < slot;
    if (original->chosen || has_lower_slot)
        return;
    move_and_tell(session, original, slot, 0);
    if (original->is_idle)
        mark_used(session, original);
}

/*
 * Takes the copy away from its players. `pad` is the one of the pair that has just repeated the
 * other, so they have heard this input already.
 */
static void silence_copy(struct session *session, struct pad_pair pair, const struct placement *pad)
{
    seat_original(session, pair);
    /* What the copy is holding must stay down when the copy goes. */
    bool takes_over = pad == pair.original && (pad->players & pair.copy->players) &&
                      copies_hold_same_input(pair.copy->device, pad->device);
    if (takes_over)
        player_report(session_first_of(session, pad->players), pad->device);
    copies_pair(pair.copy, pair.original->device);
    move_and_tell(session, pair.copy, 0, 0);
}

/* Moves the keyboard and the mouse to a player who has no pad. */
static void spread_desk(struct session *session, const struct placement *keyboard)
{
    struct assignment *assignment = &session->assignment;
    player_set slot = assignment_slot_for_desk(assignment, keyboard);
    if (!slot)
        return;
    /* The first slot stays open, so a key in a game's menu does not make a lone pad player 2. */
    if (assignment->grows && slot != only_player(1))
        assignment->desk_slot = slot;
    for (size_t i = 0; i < assignment->count; i++) {
        struct placement *other = &assignment->placements[i];
        if (device_group_of(other->device) == GROUP_DESK && !other->chosen &&
            !other->device->is_minor)
            move_and_tell(session, other, slot, 0);
    }
}

static bool presses_bound_key(const struct session *session, const struct placement *keyboard)
{
    if (!keyboard->players)
        return true;
    const struct player *player = session_first_of(session, keyboard->players);
    const struct device *device = keyboard->device;
    const struct mount *mount = mounts_find(&player->mounts, device);
    for (size_t i = 0; i < device->change_count; i++) {
        if (player->tree.paths[mount->paths[0][device->changes[i]]].used)
            return true;
    }
    return false;
}

static bool is_typed_on(const struct session *session, const struct placement *placement)
{
    const struct device *device = placement->device;
    if (!device->pressed || placement->chosen || device->is_minor ||
        !device->device_class->has_keys)
        return false;
    return !session->assignment.spreads_by_bound_keys || presses_bound_key(session, placement);
}

bool session_follow_use(struct session *session, struct placement *placement)
{
    struct assignment *assignment = &session->assignment;
    const struct device *device = placement->device;
    if (assignment->mode == ASSIGN_SPREAD && is_typed_on(session, placement))
        spread_desk(session, placement);

    /* In a lobby only a press joins. A wheel's twin may tell of a press before the wheel does. */
    bool is_used = device->pressed || (device->purposeful && assignment->mode != ASSIGN_JOIN);
    if (!is_used || device->interrupted || assignment->mode == ASSIGN_MANUAL)
        return true;
    struct placement *pad = placement;
    if (device_is_twin(device))
        pad = assignment_find(assignment, device->whole);
    if (!pad || device_group_of(pad->device) != GROUP_NONE || pad->device->origin == ORIGIN_CHOSEN)
        return true;

    struct pad_pair pair = copies_note_use(assignment, pad, session->context.time);
    if (pair.copy)
        silence_copy(session, pair, pad);
    if (pair.copy || pad->original)
        return false;
    if (pad->is_idle)
        seat_in_turn(session, pad);
    return true;
}

void session_note_silence(struct session *session, const struct device *device)
{
    struct placement *pad = assignment_find(&session->assignment, device);
    if (!pad || pad->is_idle || device_group_of(device) != GROUP_NONE)
        return;
    pad->is_idle = true;
    seating_tell_placement(session, pad);
}
