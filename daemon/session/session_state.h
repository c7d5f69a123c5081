/*
 * The data of a session, and the small operations on it that all of its files need. session.h is
 * the header for code that uses a session.
 */
#pragma once

#include <assert.h>

#include "assignment.h"
#include "edit.h"
#include "emulation.h"
#include "focus_facts.h"
#include "player.h"
#include "user_files.h"

/* What else a game declared when it named its stock scripts. */
enum stock_use {
    STOCK_JUST_NAMED, /* the files at hand tell */
    STOCK_ALONE,
    STOCK_COMBINED,
};

/* The game's scripts and default bindings. */
struct game_files {
    struct stock_scripts stock; /* if it has any, their bindings are the first of the defaults */
    enum stock_use stock_use;
    char *script_file;
    char *script;
    struct layers defaults;
};

/*
 * Work that touches every player, such as a change of focus, is noted in each slot and then done
 * for one player in each turn of the loop. A player's work is done in this order.
 */
enum pending_work {
    WORK_TAKEOVER = 1 << 0,   /* the slot's next player replaces the current one */
    WORK_FOCUS_LOST = 1 << 1, /* the focus has gone, even if it is back by now */
    WORK_HEARING = 1 << 2,    /* the devices that reach the session have changed */
    WORK_FOCUS = 1 << 3,      /* the focus has come */
    WORK_SETS = 1 << 4,       /* action sets have been switched on or off */
    WORK_WATCHES = 1 << 5,    /* the game watches more paths, or key labels have changed */
    WORK_STAGE = 1 << 6,      /* XR's part of a step is to run again, as after a scene's change */
    WORK_PROFILE = 1 << 7,    /* a binding has asked for another profile, or has got it */
    WORK_CANCEL = 1 << 8,     /* macros and presses under way are to end, though the focus stays */
};

/* What belongs to a player's number. It stays when a new script replaces the `struct player`. */
struct slot {
    struct player *player;
    char profile[MAX_NAME + 1];
    bool profile_chosen;      /* by the game or a binding, so neither slot nor device decides */
    bool owes_pulse;          /* a binding has chosen it, and the motors have yet to say so */
    struct ini_file *unsaved; /* its rebindings, where the user's files do not apply */
    struct player *next;      /* has started with a new script, and waits to take over */
    unsigned pending_work;
};

enum load_state {
    LOAD_DONE,
    LOAD_UNDER_WAY,
    LOAD_FAILED, /* and nothing has changed */
};

/* What time alone will make a session do. The times count from the session's start. */
struct schedule {
    nanoseconds tick_due; /* NEVER while ticks could change nothing */
    nanoseconds mix_due;  /* when the first of the players' haptic mixers is due, or NEVER */
    nanoseconds step_due; /* no later than the first of the players' player_due() */
    player_set ticking;   /* those for whom the tick that has begun is still to run */
    /* In the host's time. Nothing runs until then, after a stall; 0 once all has been made up. */
    nanoseconds resumes;
};

/* The players who are still to be started or rebound. */
struct reload {
    struct game_files files; /* these replace the session's once every player has started */
    int takeovers_left;      /* how many players of the last load have yet to take over */
    player_set stale;        /* those whose files may have changed */
    player_set forced;       /* those of them who are rebound even if theirs have not */
};

/* Whether the game still runs. frozen_games.h of the service follows that. */
struct game_liveness {
    enum {
        GAME_UNCHECKED, /* its client does not answer checks */
        GAME_HEARD,
        GAME_ASKED,
        GAME_FROZEN,
    } state;
    nanoseconds since; /* in the host's time */
    bool drives_force; /* on a device that it does not supply itself */
};

struct session {
    /* Who the client is, and what it has asked for. */
    char *app;
    char *name;        /* its title, as it gave it; NULL if it has given none */
    const void *owner; /* the client, as its devices know it */
    struct client_process process;
    bool manual_clock;          /* time moves only when the client advances it, as in a replay */
    bool remembered;            /* its actions and defaults are kept, to be remapped later */
    bool exclusive;             /* other programs are not to hear its players' pads */
    size_t initial_watch_count; /* of the watches that the game has not asked for */
    path_id next_shared_path;   /* where session_watch_shared_paths() goes on */
    struct emulation emulation;
    struct game_liveness liveness;

    /* Its players and their devices. */
    struct slot slots[MAX_PLAYERS];
    player_set pending_players; /* those whose slots have pending work */
    struct player_context context;
    struct path_tree empty_tree; /* the shared tree, unless the stage brings one */
    struct assignment assignment;
    int player_count;
    bool seating_changed; /* a device has changed players; the service clears this */

    /* Its focus. */
    struct focus_facts facts;
    unsigned granted; /* the kinds of input that it may use; a capture can take some for a while */
    bool focused;     /* it has any of them; otherwise it rests as a whole */
    bool paused;      /* the user is away */
    nanoseconds typing_ended; /* in the host's time; keys that are older were for the text */

    /* Its clock. The current time is in the context. */
    nanoseconds start; /* in the host's time; NEVER until session_begin() */
    struct schedule schedule;

    /* Its files, and what is wrong with them. */
    struct game_files files;
    struct user_files *user_files; /* NULL where they do not apply */
    struct problems problems;      /* of the user's files */
    struct {
        size_t mistakes;
        size_t warnings;
    } told; /* how many of those problems have been reported */

    /* Loading, which jobs do. */
    struct player_job *player_job; /* the one job that it runs at a time, or NULL */
    struct reload reload;
    enum load_state load_state;
    struct failure load_failure;
    bool awaits_stage; /* the stage is still reading the user's files, and will clear this */
    bool ended;        /* it has been destroyed, and only waits for its job */
};

/* Players are numbered from 1. Returns NULL until the first script has been loaded. */
static inline struct player *session_player(const struct session *session, int number)
{
    assert(number >= 1 && number <= session->player_count);
    return session->slots[number - 1].player;
}

/* Returns the player with the lowest number in a set that is not empty. */
static inline struct player *session_first_of(const struct session *session, player_set players)
{
    return session_player(session, first_player(players));
}

static inline player_set session_everybody(const struct session *session)
{
    return only_player(session->player_count) * 2 - 1;
}

/* True for one of the user's games, and false for a tool or a replay. */
static inline bool session_is_game(const struct session *session)
{
    return session->remembered && session_player(session, 1)->actions.count > 0;
}

static inline bool session_is_emulating(const struct session *session)
{
    return session->emulation.is_ready;
}

/* Returns the id by which the session's client knows the device. */
static inline const char *session_device_id(const struct session *session,
                                            const struct device *device)
{
    return device_id_for(device, session->process.is_sandboxed);
}

/* True if the device is a keyboard, and the user is typing a text. */
static inline bool session_types_on(const struct session *session, const struct device *device)
{
    return session->context.is_typing && device->device_class->has_keys;
}

/* True if the device's input reaches the session just now. */
static inline bool session_hears(const struct session *session, const struct device *device)
{
    return device_is_heard(device, session->owner, session->context.heard) &&
           !session_types_on(session, device);
}

/* True if the session has a right to the device's kind, even during typing or another's capture. */
static inline bool session_may_use(const struct session *session, const struct device *device)
{
    return session->granted & device_input_kind(device, session->owner);
}

/*
 * True if the session may set the device's outputs. A keyboard's lights give nothing away, so a
 * program without a window may set those too.
 */
static inline bool session_may_drive(const struct session *session, const struct device *device)
{
    return session_may_use(session, device) ||
           (device_is_of_desk(device) && (session->granted & PADS_INPUT));
}

/* Turns the host's time into the session's, which never goes back. A manual clock ignores it. */
nanoseconds session_time(const struct session *session, nanoseconds now);

/* Brings the context's time up to date. */
void session_catch_up(struct session *session, nanoseconds now);

/* Sends an event to the client. */
void session_emit(const struct session *session, const char *name,
                  const struct event_field *fields);

static inline void session_tell_device(const struct session *session, const struct device *device,
                                       enum device_news news)
{
    const struct observer *observer = &session->context.observer;
    observer->device(observer->data, session->context.time, device, news);
}

/* Logs those of its `problems` that are new, and tells the game of the mistakes among them. */
void session_tell_problems(struct session *session);

/* Only notes the work. pending_work.c does it later. */
void session_add_work(struct session *session, player_set players, enum pending_work work);

/* Returns when the next tick may run. Ticks lie on a grid, so skipping some shifts no others. */
nanoseconds session_next_grid_point(const struct session *session);

/* Call after each step of a player, so that it gets the ticks and the work that it now needs. */
void session_plan_tick(struct session *session, struct player *player);

/* Frees them, and leaves them empty. */
void game_files_finish(struct game_files *files);

/* Frees a session, off the loop. It must have ended, and have no job. */
void session_dispose(struct session *session);
