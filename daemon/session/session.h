/*
 * One running game: its players, who has which device, its focus and its clock. Where a function
 * takes `now`, that is the host's time, which a manual clock ignores.
 */
#pragma once

#include "assignment.h"
#include "edit.h"
#include "focus_facts.h"
#include "player.h"
#include "user_files.h"

/* The session copies what it keeps. */
struct session_options {
    const char *app;
    int player_count;
    enum assign_mode assign;
    bool focused;
    bool manual_clock;
    bool remembered;   /* its actions and defaults are kept, to be remapped later */
    const void *owner; /* the client, as its devices know it */
    struct client_process process;
    struct observer observer;
    const struct session_host *host;
    struct user_files *user_files; /* NULL where they do not apply */
};

/* What a game brings along. The second bindings go over the first; either may be missing. */
struct game_texts {
    struct named_text script;
    struct named_text bindings[2];
};

struct game_files {
    char *script_file;
    char *script;
    struct layers defaults;
};

/* What stays with a player's number when its script is loaded again. */
struct slot {
    struct player *player;
    char profile[MAX_NAME + 1];
    bool profile_chosen;      /* by the game, so neither the slot nor a device decides */
    struct ini_file *unsaved; /* its rebindings, where the user's files do not apply */
    struct player *next;      /* while a script is being loaded */
    unsigned chores;
};

enum load_state {
    LOAD_DONE,
    LOAD_UNDER_WAY,
    LOAD_FAILED, /* and nothing has changed */
};

struct session {
    char *app;
    const void *owner;
    bool manual_clock;
    bool remembered;
    bool exclusive; /* other programs are not to hear its players' pads */
    struct client_process process;
    struct focus_facts facts;
    bool paused;       /* the user is away */
    unsigned granted;  /* the kinds of input that it may use; a capture can take some for a while */
    bool focused;      /* it has any of them; otherwise it rests as a whole */
    bool awaits_stage; /* which is still reading the user's files, and clears this */
    bool ended;        /* it only waits for its job */
    nanoseconds start;
    nanoseconds tick_due; /* from the start; NEVER while ticks could change nothing */
    nanoseconds mix_due;  /* likewise, for the first of its mixers */
    player_set ticking;   /* those for whom the tick that has begun is still to run */
    player_set owing;     /* those with chores */
    struct player_context context;
    struct path_tree empty_tree; /* the shared tree, unless the stage brings one */
    size_t initial_watch_count;  /* those that the game has not asked for */
    struct user_files *user_files;
    struct game_files files;
    struct game_files next_files;
    enum load_state load_state;
    struct failure load_failure;
    int seating;                     /* how many players of the last load have yet to take over */
    player_set stale;                /* those whose files may have changed */
    player_set rules_stale;          /* those to be rebound even if theirs have not */
    struct preparation *preparation; /* the one job that it runs at a time */
    struct problems problems;        /* of the user's files */
    size_t told_mistakes;
    size_t told_warnings;
    struct assignment assignment;
    bool seating_changed; /* the service clears it once the pads' lights show it */
    struct slot slots[MAX_PLAYERS];
    int player_count;
};

/* session.c: its life, focus and clock. */

/* The session has no players until a script has been loaded. */
struct session *session_create(const struct session_options *options);
void session_destroy(struct session *session);

/*
 * Starts the clock. The first script must be loaded, and the functions that take `now` need this.
 */
void session_begin(struct session *session, nanoseconds now);

static inline struct player *session_player(const struct session *session, int number)
{
    return session->slots[number - 1].player;
}

static inline player_set session_everybody(const struct session *session)
{
    return only_player(session->player_count) * 2 - 1;
}

/* Whether it is one of the user's games, rather than a tool or a replay. */
static inline bool session_is_game(const struct session *session)
{
    return session->remembered && session_player(session, 1)->actions.count > 0;
}

/* Whether its devices' motors or other outputs, or other sessions, may have to be told something.
 */
static inline bool session_has_new_outputs(const struct session *session)
{
    return session->seating_changed || session->context.motors_changed ||
           session->context.outputs_changed || session->context.focus_is_stale;
}

nanoseconds session_time(const struct session *session, nanoseconds now);

/* Brings the context's time up to date. */
void session_catch_up(struct session *session, nanoseconds now);

/* Whether the device's input reaches it just now, and whether it would but for a capture. */
static inline bool session_hears(const struct session *session, const struct device *device)
{
    return session->context.heard & device_input_kind(device, session->owner);
}

static inline bool session_may_use(const struct session *session, const struct device *device)
{
    return session->granted & device_input_kind(device, session->owner);
}

/* A keyboard's lights give nothing away, so a program without a window may drive those too. */
static inline bool session_may_drive(const struct session *session, const struct device *device)
{
    return session_may_use(session, device) ||
           (device_is_of_desk(device) && (session->granted & PADS_INPUT));
}

/* Tells the game that the user is away, or with NULL, that they are back. */
void session_pause(struct session *session, const char *reason, nanoseconds now);

/* These only give the players chores. With no prefixes, a watch brings key labels up to date. */
void session_set_hearing(struct session *session, unsigned granted, unsigned heard);
void session_follow_sets(struct session *session, player_set players);
void session_watch(struct session *session, const char *const *prefixes, size_t count);

/* The request's deadline counts from now. Escape on any keyboard cancels it. */
void session_capture(struct session *session, struct player *player, struct capture_request request,
                     nanoseconds now);

/* Call after changing a player's outputs, or its mixer. */
void session_publish(struct session *session, struct player *player, nanoseconds now);

/* Returns the effect's id. Without focus, nothing plays. */
int64_t session_play(struct session *session, struct player *player, const struct effect *effect,
                     nanoseconds now);
void session_stop_effect(struct session *session, struct player *player, int64_t id,
                         nanoseconds now); /* 0 stops all */

/* chores.c: what is done for one player at a time, so that 64 of them hold nobody up. */

/* Whether what has been asked of it has not all been carried out. */
static inline bool session_is_settling(const struct session *session)
{
    return session->owing || session->awaits_stage || session->preparation;
}

/* Does one player's chores, if any has some. Jobs finish by themselves. */
void session_do_chore(struct session *session, nanoseconds now);

/* Returns the host's time from which it wants session_tick(), or NEVER. */
nanoseconds session_next_tick(const struct session *session);

/* Does one player's chores, or its part of a tick. */
void session_tick(struct session *session, nanoseconds now);

/* The same for a manual clock's ticks. Returns false once there is none left up to the target. */
bool session_advance(struct session *session, nanoseconds target);

/* These are for the stage. */

void session_emit(const struct session *session, const char *name,
                  const struct event_field *fields);

/* Has the stage's `step_alone` called for those players, one in each turn of the loop. */
void session_ask_for_stage_step(struct session *session, player_set players);

/* Ticks lie on a grid, so skipping some does not shift the others. */
nanoseconds session_next_grid_point(const struct session *session);

/* Starts the next job, if there is one to start and nothing in its way. */
void session_plan_preparation(struct session *session);

/* Logs those of its `problems` that are new, and tells the game of the mistakes among them. */
void session_tell_problems(struct session *session);

/* seating.c: its devices. */

/* With `swallow`, not even the script sees the buttons that are already down. */
void session_add_device(struct session *session, struct device *device, bool swallow,
                        nanoseconds now);
void session_remove_device(struct session *session, const struct device *device, nanoseconds now);

/* Call when another of the user's rules may have come to hold for the device. */
void session_follow_rule(struct session *session, const struct device *device);

/* Says that another program now keeps a pad to itself. The pad is idle again until it is used. */
void session_note_silence(struct session *session, const struct device *device);

/* Does nothing for a device that the session does not hear. */
void session_report(struct session *session, const struct device *device, nanoseconds now);

/* Returns NULL for a device that the session does not hear. Its client's own come first. */
struct placement *session_find_device(const struct session *session, const char *id);

void session_assign(struct session *session, struct placement *placement, player_set players,
                    nanoseconds now);

/* session_files.c: its script, and the user's files. */

/*
 * Without a script, the one that runs stays, and likewise the bindings. Once the session has
 * settled, its `load_state` says how that went.
 */
void session_load(struct session *session, const struct game_texts *texts);

/* Replaces the game's bindings while its scripts run on, as a change to the user's files would. */
void session_rebind(struct session *session, const struct game_texts *texts);

/* Returns what interactd.ini says, with its names looked up, for the caller to destroy. */
struct device_rules *session_read_rules(struct user_files *files, const struct session_host *host);

/* Starts to apply whatever the user's files now say. */
void session_follow_files(struct session *session, nanoseconds now);

/* Whether some of that is still to be done. */
bool session_is_rebinding(const struct session *session);

/* NULL leaves it to the slot and the devices again. */
void session_choose_profile(struct session *session, int player, const char *profile);

/* Replaces a player's rebindings, in a session where the user's files do not apply. */
void session_set_unsaved(struct session *session, int player, struct ini_file *unsaved);
