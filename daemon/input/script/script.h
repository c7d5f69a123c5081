/*
 * A script that runs for one player: one of the game's action scripts, or one of the player's own.
 * It has a Lua state to itself, with limits on its time and memory, and always runs in the "C"
 * locale.
 */
#pragma once

#include "actions.h"
#include "effect.h"
#include "nanoseconds.h"
#include "output_list.h"
#include "patterns.h"
#include "player_settings.h"

struct luaL_Reg;

/* What the scripts of a session have run in its current second. All zeros to start with. */
struct shared_budget {
    int64_t second;
    int64_t instructions;
    nanoseconds cpu_time;
};

/* The script borrows all that this points to. */
struct script_context {
    /*
     * It is a player's own script. That uses no tree, patterns, shared budget or haptics while it
     * starts, and never the outputs, the layers or the further functions.
     */
    bool is_own;
    const char *file;
    int player;
    struct path_tree *tree;
    const struct path_tree *session_tree; /* only `poll` may read it */
    /* Gives the type that is read, at rest, from a path that the session's tree does not have. */
    enum value_type (*type_of_absent_path)(const char *name);
    struct action_list *actions;
    const char *default_set; /* of the actions that name none; NULL for "default" */
    struct output_list *outputs;
    const struct layers *layers;
    struct script_settings *settings;
    struct player_settings *values; /* of the layers; both may change between steps */
    const struct patterns *patterns;
    struct shared_budget *shared_budget;
    bool repeatable; /* pairs() goes in order, where Lua's own changes from run to run */
    nanoseconds (*cpu_time)(void);
    void (*print)(void *data, const char *text);
    int64_t (*play)(void *data, const struct effect *effect); /* returns its id */
    void (*stop)(void *data, int64_t id);                     /* 0 stops all */
    /* Returns -1 if [gamepad] inverts that axis of the action, and else 1. It may be NULL. */
    double (*sign_on_pad)(void *data, const struct action *action, size_t axis);
    const struct luaL_Reg *more_functions; /* for `interact`, besides its own; may be NULL */
    void *data;
};

struct script_error {
    struct failure failure; /* its message starts with the file and the line */
    int line;               /* 0 if it is not known */
};

struct script;

/* Runs the text and then its `startup`. Returns NULL on an error. */
struct script *script_create(const struct script_context *context, const char *text,
                             struct script_error *out_error);
void script_destroy(struct script *script);

/* The script's copy of its context, which may be changed between calls. */
struct script_context *script_context_of(struct script *script);

bool script_has_poll(const struct script *script);

/* True if its last poll has said that time alone will change nothing. */
bool script_is_idle(const struct script *script);

/* Call when the player's settings may have changed. It ends an `interact.sleep()`. */
void script_wake(struct script *script);

/*
 * `interrupted` says that inputs went to rest in this step without the user letting go. After an
 * error, the script is only good for destroying; if it is a player's own, what it has set in this
 * poll has been taken back.
 */
bool script_poll(struct script *script, nanoseconds now, double dt, bool interrupted,
                 struct script_error *out_error);

/* A `cpu_time` that stands still, for a stock script, which must not fail on a slow machine. */
nanoseconds script_no_time(void);
