/* The client's copy of its players' paths, and what has happened to them since the last poll. */
#pragma once

#include "events.h"
#include "interact.h"
#include "reader.h"

/* One path of one player. */
struct cell {
    union value value; /* a text is owned */
    unsigned presses;
    unsigned releases;
    double pressed_at; /* the last time, on the clock of interact_now() */
    double released_at;
    bool is_unconfirmed; /* it is the last daemon's value, and the next has yet to give one */
    bool was_held;       /* it was released only because the last daemon went away */
};

/* A path, in every player's tree. A handle is its index plus one. */
struct slot {
    char *name;
    enum value_type type; /* a guess from its values, until `found` */
    bool found;
    bool of_session;       /* every player reads the cell of player 0 */
    bool lasts;            /* a control that stays where it is, also while there is no daemon */
    struct cell *cells;    /* by player, from 0 */
    uint32_t next_touched; /* the handle of the next slot to reset at a poll */
    bool touched;
};

/* Set the player count and leave the rest zero. */
struct values {
    int player_count;
    struct slot *slots;
    interact_path *by_name; /* handles, in the order of their names */
    size_t count;
    size_t capacity;
    interact_path first_touched;
    double time; /* of the changes that are being taken in */
    bool has_unconfirmed;
    struct event_queue *change_events; /* where each change is pushed, or NULL */
};

/* Returns INTERACT_NO_PATH unless the path has been declared. */
interact_path values_find(const struct values *values, const char *name);

/* Gives a path its type. Returns INTERACT_NO_PATH without memory. */
interact_path values_declare(struct values *values, const char *name, enum value_type type);

/* Forgets the presses, releases and movement of the last poll. */
void values_begin_poll(struct values *values);

/* Takes in a "changes" notification. */
void values_apply(struct values *values, const msgpack_object *changes, msgpack_zone *zone);

/*
 * True if a player seems to hold something: an action or an input is away from its rest. Axes and
 * vectors count only if `with_axes` is set.
 */
bool values_are_held(const struct values *values, bool with_axes);

/* Puts every value at rest, except those that last. Held buttons count as released. */
void values_rest(struct values *values);

/*
 * As values_rest(), but the actions keep their values until values_rest_unconfirmed(). So a button
 * that the next daemon also finds down is neither released nor pressed again.
 */
void values_carry_actions(struct values *values);

/* Puts the actions at rest for which no value has come since values_carry_actions(). */
void values_rest_unconfirmed(struct values *values);

/*
 * Call once a new daemon has the session back. Until then, a button that was released by the loss
 * of the last one goes down again without a press, since the player has only kept it held.
 */
void values_end_restoring(struct values *values);

void values_finish(struct values *values);
