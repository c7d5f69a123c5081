/*
 * One running game: its players, who has which device, its focus and its clock. Where a function
 * takes `now`, that is the host's time, which a manual clock ignores.
 */
#pragma once

#include "assignment.h"
#include "player.h"

enum {
    MAX_PLAYERS = 64,
    INITIAL_WATCHES = 2, /* the actions and /active-dev */
};

struct named_text {
    const char *file;
    const char *text;
};

/* The session copies what it keeps. */
struct session_options {
    const char *app;
    struct named_text script;
    struct named_text bindings[2]; /* the second over the first; either may be missing */
    int player_count;
    enum assign_mode assign;
    bool focused;
    bool manual_clock;
    const void *owner; /* the client, as its devices know it */
    struct observer observer;
    nanoseconds (*cpu_time)(void);
};

struct session {
    char *app;
    const void *owner;
    bool manual_clock;
    nanoseconds start;
    nanoseconds tick_due; /* from the start; NEVER while ticks could change nothing */
    struct player_context context;
    struct settings *defaults[2];
    struct assignment assignment;
    struct player *players[MAX_PLAYERS];
    int player_count; /* of those that have started */
};

/* Returns a session without players, or NULL if its bindings cannot be read. */
struct session *session_create(const struct session_options *options, struct failure *failure);
void session_destroy(struct session *session);

/* Starts one more player. A startup may be slow, so the caller can do other work in between. */
bool session_start_player(struct session *session, struct failure *failure);
bool session_has_all_players(const struct session *session);

/* Starts the clock. Everything below needs this first. */
void session_begin(struct session *session, nanoseconds now);

nanoseconds session_time(const struct session *session, nanoseconds now);

/* With `swallow`, not even the script sees the buttons that are already down. */
void session_add_device(struct session *session, struct device *device, bool swallow,
                        nanoseconds now);
void session_remove_device(struct session *session, const struct device *device, nanoseconds now);

/* Does nothing for a device that the session does not hear. */
void session_report(struct session *session, const struct device *device, nanoseconds now);

/* Returns NULL for a device that the session does not hear. Its client's own come first. */
struct placement *session_find_device(const struct session *session, const char *id);

void session_assign(struct session *session, struct placement *placement, int player,
                    nanoseconds now);
void session_set_focus(struct session *session, bool focused, nanoseconds now);

/* Follows the switching of a player's sets. */
void session_follow_sets(struct session *session, struct player *player, nanoseconds now);

void session_watch(struct session *session, const char *const *prefixes, size_t count,
                   nanoseconds now);

/* Returns the host's time at which a real clock next wants session_tick(), or NEVER. */
nanoseconds session_next_tick(const struct session *session);
void session_tick(struct session *session, nanoseconds now);

/* Moves a manual clock as far as its next tick. Returns false once there is none left to run. */
bool session_advance(struct session *session, nanoseconds target);
