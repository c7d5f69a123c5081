/*
 * What happens when somebody starts to use a device. A pad that is only plugged in has a player for
 * the time being. Its real turn comes when it is picked up, and idle pads then make way for it.
 */
#include "copies.h"
#include "session_private.h"
#include "twins.h"

static void emit_about(const struct session *session, const char *name,
                       const struct placement *placement)
{
    session_emit(session, name,
                 (struct event_field[]){
                     text_field("device", placement->device->id),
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

/* The idle pads of that player get the slot that this one leaves, so neither player has left. */
static void take_slot(struct session *session, struct placement *pad, player_set slot)
{
    struct assignment *assignment = &session->assignment;
    player_set vacated = pad->players;
    if (vacated == slot)
        return;
    move_and_tell(session, pad, slot, assignment_idle_slots(assignment) & slot ? vacated : 0);
    for (size_t i = 0; i < assignment->count; i++) {
        struct placement *other = &assignment->placements[i];
        if (assignment_displaces(assignment, pad, other))
            move_and_tell(session, other,
                          vacated ? vacated : assignment_by_mode(assignment, other->device),
                          vacated);
    }
}

static bool is_rebinding(const struct session *session, player_set players)
{
    return players && session_player(session, first_player(players))->capture;
}

static void mark_used(struct session *session, struct placement *pad)
{
    pad->is_idle = false;
    seating_tell_placement(session, pad);
    emit_about(session, "device.used", pad);
}

/* A player who has been asked to press something is the one who has this pad. */
static void seat_in_turn(struct session *session, struct placement *pad)
{
    player_set slot = assignment_slot_in_turn(&session->assignment, pad);
    pad->is_idle = false;
    if (slot && !is_rebinding(session, pad->players))
        take_slot(session, pad, slot);
    mark_used(session, pad);
}

/* Returns true if the pad's press has been heard already, from or as a copy. */
static bool is_repetition(struct session *session, struct placement *pad)
{
    struct assignment *assignment = &session->assignment;
    nanoseconds now = session->context.time;
    const struct placement *original = copies_find_original(assignment, pad, now);
    if (original) {
        copies_pair(pad, original->device);
        move_and_tell(session, pad, 0, 0);
        return true;
    }
    struct placement *copy = copies_find_early_copy(assignment, pad, now);
    if (!copy)
        return false;
    if (!pad->chosen)
        move_and_tell(session, pad, copy->players, 0);
    mark_used(session, pad);
    copies_pair(copy, pad->device);
    move_and_tell(session, copy, 0, 0);
    return true;
}

static void spread_desk(struct session *session, const struct placement *keyboard)
{
    struct assignment *assignment = &session->assignment;
    player_set slot = assignment_slot_for_desk(assignment, keyboard);
    for (size_t i = 0; slot && i < assignment->count; i++) {
        struct placement *other = &assignment->placements[i];
        if (device_group_of(other->device) == GROUP_DESK && !other->chosen &&
            !other->device->is_minor)
            move_and_tell(session, other, slot, 0);
    }
}

static bool is_typed_on(const struct placement *placement)
{
    const struct device *device = placement->device;
    return device->pressed && !placement->chosen && !device->is_minor &&
           strcmp(device->device_class->name, "keyboard") == 0;
}

bool session_follow_use(struct session *session, struct placement *placement)
{
    struct assignment *assignment = &session->assignment;
    const struct device *device = placement->device;
    if (assignment->mode == ASSIGN_SPREAD && is_typed_on(placement))
        spread_desk(session, placement);

    /* In a lobby only a press joins. A wheel's twin may tell of a press before the wheel does. */
    bool is_used = device->pressed || (device->purposeful && assignment->mode != ASSIGN_JOIN);
    if (!is_used || device->interrupted || assignment->mode == ASSIGN_MANUAL)
        return true;
    struct placement *pad =
        device_is_twin(device) ? assignment_find(assignment, device->whole) : placement;
    if (!pad || device_group_of(pad->device) != GROUP_NONE || pad->device->origin == ORIGIN_CHOSEN)
        return true;

    copies_note_use(assignment, pad, session->context.time);
    if (pad->original)
        return false;
    if (!pad->is_idle && pad->players)
        return true;
    if (is_repetition(session, pad))
        return false;
    if (pad->is_idle)
        seat_in_turn(session, pad);
    return true;
}
