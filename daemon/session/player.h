/*
 * One player of a session, with its own paths, bindings and script. A step turns what its devices
 * have reported into actions: it runs remaps, bindings, the script and the stage, in that order,
 * and then publishes what has changed.
 */
#pragma once

#include "bindings.h"
#include "capture.h"
#include "derived_inputs.h"
#include "input_kinds.h"
#include "job.h"
#include "mixer.h"
#include "observer.h"
#include "player_config.h"
#include "script.h"
#include "stage.h"
#include "stock_scripts.h"

enum {
    KEY_LABEL_SIZE = 8,
    KEY_LEVELS = 3, /* a key alone, with Shift, and with AltGr */
};

/* What the game's window says that a key types. */
struct window_key {
    const struct input *key;
    char label[KEY_LABEL_SIZE];
};

/* What a session needs of the world outside. Jobs call these functions too. */
struct session_host {
    struct job_queue *jobs;
    const struct stage *stage;
    nanoseconds (*cpu_time)(void);
    /* Gives what a key types in an XKB layout, or in the display's for ""; "" if nothing. */
    void (*key_label)(void *data, const char *layout, const char *key,
                      char out_label[KEY_LABEL_SIZE]);
    /* Where that gives nothing, the game's window is believed. Jobs must then have no threads. */
    bool takes_window_keys;
    void *data;
    service_line_check *check_service_line; /* may be NULL */
};

struct player;

/* What takes a player's changes inside the daemon, before the observer does. */
struct step_sink {
    void (*take_step)(void *data, const struct player *player); /* NULL if there is none */
    void *data;
};

/* What the players of a session have in common. */
struct player_context {
    const struct session_host *host;
    struct observer observer;
    struct step_sink sink;
    struct watch_list watches;
    struct shared_budget budget;
    struct shared_budget own_budget; /* of the players' own scripts, apart from the game's */
    const struct stage *stage;       /* the host's */
    void *stage_data;
    struct path_tree *shared_tree;  /* the paths of the session, which every player can read */
    struct device_rules *rules;     /* NULL where the user's files do not apply */
    struct window_key *window_keys; /* ended by an empty row; or NULL */
    const void *owner;              /* the client, as its devices know it */
    unsigned heard;                 /* the kinds of input that reach it */
    bool is_typing;                 /* the user types a text, so keyboards do not reach it */
    nanoseconds time;               /* from the session's start */
    bool repeatable;                /* the same input must give the same output, as in a replay */
    bool motors_changed;            /* the service clears it once the devices know */
    bool outputs_changed;           /* likewise */
    bool focus_is_stale;            /* a capture or a setting may have changed who hears what */
    bool problems_changed;          /* of a player's own script; the service tells the tools */
};

struct named_text {
    const char *file;
    const char *text;
};

/* What a script has printed in the current step. It is sent after the step's changes. */
struct print_list {
    char **lines;
    size_t count;
    size_t capacity;
};

struct player {
    int number;                     /* from 1 */
    struct player_context *context; /* the session's, which may be freed before the player is */
    const struct stage *stage;
    void *stage_data;

    /* Its paths, and the devices that write those under /dev. */
    struct path_tree tree;
    struct mounts mounts;
    struct derived_inputs derived;
    path_id active_class;    /* /active-dev, the class of the device that was last used */
    bool simulates_xr;       /* its keyboard, mouse or pad also stands in for XR devices */
    size_t resolved_watches; /* how many of the context's watches have been looked up in the tree */

    /* The game's scripts in the order in which they run, and what the game has declared. */
    struct script *scripts[MAX_STOCK_SCRIPTS + 1]; /* NULL where one has failed */
    size_t script_count;
    char *script_file; /* the name of the game's own */
    struct action_list actions;
    struct script_settings script_settings;
    struct print_list prints;

    /* The player's own scripts, in the order in which they run. NULL where there is none. */
    struct own_script *own_scripts[OWN_SCRIPT_COUNT];

    /* What its files say, and the running state of the bindings among that. */
    struct player_config config;
    struct bindings *bindings;

    /* What goes back to its devices. */
    struct output_list outputs;
    struct mixer mixer;

    /* It rests, with all actions released, while it has no focus or has a capture. */
    bool focused;
    struct capture *capture; /* NULL unless one is under way */

    nanoseconds last_step;
    bool interrupted; /* inputs have been taken away since the last step */
};

static inline const struct player_hooks *player_stage(const struct player *player)
{
    return &player->stage->player;
}

static inline void player_emit(const struct player *player, const char *name,
                               const struct event_field *fields)
{
    const struct observer *observer = &player->context->observer;
    observer->event(observer->data, player->context->time, name, fields);
}

/* Connects a player that has started to its session's watches. It has no focus yet. */
void player_enter(struct player *player);

/*
 * Each of these runs a step. With `swallow`, the script does not see buttons that are already down.
 */
void player_add_device(struct player *player, const struct device *device,
                       const struct device_rule *rule, bool swallow);
void player_remove_device(struct player *player, const struct device *device);
void player_report(struct player *player, const struct device *device);
void player_set_focus(struct player *player, bool focused);
void player_follow_hearing(struct player *player); /* it mutes what the context does not hear */
void player_follow_sets(struct player *player);
void player_cancel(struct player *player); /* as bindings_cancel() does */
void player_tick(struct player *player);

/*
 * Swaps the player's configuration with the given one, and runs a step. It also swaps the bindings,
 * which have to be prepared from that configuration.
 */
void player_rebind(struct player *player, struct player_config *config, struct bindings **bindings);

/* Runs no step, but publishes outputs, and brings the motors up to date if the mixer is due. */
void player_publish(struct player *player);

/* Tells the game that every path is at rest, texts too, since the successor starts from there. */
void player_retire(struct player *player, struct player *successor);

/* The player's actions rest until the capture ends. The observer then gets the result. */
void player_start_capture(struct player *player, const struct capture_request *request);
void player_cancel_capture(struct player *player);

/* Publishes the paths that the session's watch list has come to cover, and new key labels. */
void player_follow_watches(struct player *player);

/* Returns the session's time at which the player needs one tick, as a hold does; or NEVER. */
nanoseconds player_due(const struct player *player);

/* True if something changes all the time, so that the player needs steady ticks. */
bool player_needs_ticks(const struct player *player);
