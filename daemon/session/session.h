/*
 * A session is one running game: its players, who has which device, its focus and its clock. This
 * header, with those that it includes, is all that the rest of the daemon needs to use one.
 *
 * Where a function takes `now`, that is the host's time, which a manual clock ignores.
 */
#pragma once

#include "delivery.h"
#include "pending_work.h"
#include "pick_up.h"
#include "seating.h"
#include "session_files.h"
#include "session_state.h"
#include "ticks.h"

/* The session copies what it keeps. */
struct session_options {
    const char *app;
    const char *name; /* its title; NULL if it gives none */
    int player_count;
    enum assign_mode assign;
    bool focused;
    bool manual_clock;
    bool remembered;   /* its actions and defaults are kept, to be remapped later */
    const void *owner; /* the client, as its devices know it; NULL if the service opens it */
    struct client_process process;
    struct observer observer;
    const struct session_host *host;
    struct user_files *user_files; /* NULL where they do not apply */
};

/* The session has no players until a script has been loaded. */
struct session *session_create(const struct session_options *options);
void session_destroy(struct session *session);

/* Starts the clock. Call it once, after the first script has been loaded. */
void session_begin(struct session *session, nanoseconds now);

/* True if the service may have news for the session's devices, or for other sessions. */
static inline bool session_has_new_outputs(const struct session *session)
{
    return session->seating_changed || session->context.motors_changed ||
           session->context.outputs_changed || session->context.focus_is_stale;
}

/* Tells the game why the user is away, or with NULL, that they are back. */
void session_pause(struct session *session, const char *reason, nanoseconds now);

/* The next seven only give the players pending work. */

/* Sets the kinds of input that the session may use, and those of them that reach it just now. */
void session_set_hearing(struct session *session, unsigned granted, unsigned heard);

/* Silences the keyboards, or lets them be heard again from that time of the host's. */
void session_set_typing(struct session *session, bool is_typing, nanoseconds time);

/* Takes over what the game's window says of its keys. Prompts then follow that. */
void session_set_window_keys(struct session *session, struct window_key *keys);

/* Call after switching action sets of those players on or off. */
void session_follow_sets(struct session *session, player_set players);

/* Adds to the paths whose changes the game gets. With no prefixes, it only updates key labels. */
void session_watch(struct session *session, const char *const *prefixes, size_t count);

/*
 * Applies new watches to a slice of the paths that all players share. Call until it returns true.
 */
bool session_watch_shared_paths(struct session *session);

/* Call this just before a load. The new players then tell the game of no change. */
void session_unwatch_all(struct session *session);

/* Has the stage's `step_alone` called for those players. */
void session_ask_for_stage_step(struct session *session, player_set players);

/* Starts a capture. The request's deadline counts from now. Escape on any keyboard cancels it. */
void session_capture(struct session *session, struct player *player, struct capture_request request,
                     nanoseconds now);

/* Call after changing a player's outputs, or its mixer. */
void session_publish(struct session *session, struct player *player, nanoseconds now);

/* Plays a haptic effect, and returns its id. Without focus, nothing plays. */
int64_t session_play(struct session *session, struct player *player, const struct effect *effect,
                     nanoseconds now);

/* The id 0 stops all of the player's effects. */
void session_stop_effect(struct session *session, struct player *player, int64_t id,
                         nanoseconds now);

/* Returns what interactd.ini says, with its names looked up, for the caller to destroy. */
struct device_rules *session_read_rules(struct user_files *files, const struct session_host *host);

/* Starts to apply whatever the user's files now say. */
void session_follow_files(struct session *session, nanoseconds now);
