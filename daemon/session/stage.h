/*
 * A stage is an optional part of the daemon that runs inside every session. The host plugs it in as
 * a table of hooks, so that the rest of the daemon builds and works without it.
 *
 * The stage keeps its state in the `stage_data` of the service, of each session's context, of each
 * player and of each device. No hook may be NULL. A host without a stage plugs in `no_stage`.
 */
#pragma once

#include "actions.h"
#include "layers.h"
#include "nanoseconds.h"
#include "setting.h"

struct device;
struct luaL_Reg;
struct player;
struct service;
struct session;
struct store;
struct player_config;

/* What the stage adds to the user's files. Jobs call these, also for games that are not running. */
struct file_hooks {
    /* Returns the layers over the stage's own default bindings. It takes no references. */
    struct layers (*add_default_bindings)(const struct layers *layers,
                                          const struct action_list *actions);

    /* Adds what is wrong with the values of the service's settings, beyond their form. */
    void (*check_settings)(const struct setting_value *values, const struct store *store,
                           struct problems *problems);
};

struct service_hooks {
    /* A session that uses the user's files has come. The stage may set its `awaits_stage`. */
    void (*await_files)(struct service *service, struct session *session);

    /* The user's files may have changed. */
    void (*follow_files)(struct service *service);
    bool (*is_reading_files)(const struct service *service);

    /* Called from service_settle(), once for each batch of reports and requests. */
    void (*settle)(struct service *service);
    void (*finish)(struct service *service);

    /* The second is called before each report of a device that the first has given `stage_data`. */
    void (*add_device)(struct device *device);
    void (*complete_report)(const struct service *service, struct device *device);
};

struct session_hooks {
    void (*init)(struct session *session);
    void (*finish)(struct session *session); /* off the loop, once the players are gone */

    /* Returns the session's time from which it wants `advance`, or NEVER. */
    nanoseconds (*next_due)(const struct session *session);
    void (*advance)(struct session *session);

    /* While this is true, no player is started or rebound. */
    bool (*is_busy)(const struct session *session);

    /* Shared paths have come to be watched, and the game is to get their values. */
    void (*follow_watches)(struct session *session);

    /* The player has run a step. */
    void (*follow_step)(struct session *session, struct player *player);

    /* True if a path of the session's own tree keeps its value when no player moves it. */
    bool (*path_lasts)(const struct session *session, const struct path *path);

    /* Gives the type that a script reads, at rest, from a path that this tree does not have. */
    enum value_type (*type_of_absent_path)(const char *name);

    /* Adds the paths below a prefix that exist only once they are asked for. */
    void (*prepare_listing)(struct path_tree *tree, const char *prefix);
};

struct player_hooks {
    /*
     * Jobs call these three. `start` follows the script's startup. `finish` must not touch the
     * session, which may be gone.
     */
    void (*init)(struct player *player);
    bool (*start)(struct player *player, struct failure *failure);
    void (*finish)(struct player *player);

    /* Returns a path that it adds because it is asked for, or else PATH_NONE. */
    path_id (*provide)(struct player *player, const char *name);

    /* A step calls these four in this order. Publishing without a step calls only the last two. */
    void (*before_bindings)(struct player *player);
    void (*after_actions)(struct player *player, double dt);
    void (*before_publishing)(struct player *player);
    void (*after_publishing)(struct player *player);

    /* Writes inputs that the last step has produced. Returns true if that calls for another. */
    bool (*write_inputs)(struct player *player);

    /* Runs its part of a step alone, after session_ask_for_stage_step(). */
    void (*step_alone)(struct player *player);

    /* The device has come, gone, reported, or been muted. */
    void (*follow_device)(struct player *player, const struct device *device);

    /*
     * The player has come to rest, or woken. Returns true if it needs a step even with no device.
     */
    bool (*follow_rest)(struct player *player);

    /* The player has been rebound. */
    void (*follow_config)(struct player *player, const struct player_config *old);
    void (*check_settings)(const struct player *player, struct problems *problems);
    bool (*needs_ticks)(const struct player *player);

    /* A restarted player replaces the old one. The old one comes to rest between these two. */
    void (*begin_takeover)(struct player *player, struct player *old);
    void (*end_takeover)(struct player *player, struct player *old);
};

struct stage {
    /* More functions for Lua's `interact`, ended by an empty row; or NULL. */
    const struct luaL_Reg *script_functions;
    struct file_hooks files;
    struct service_hooks service;
    struct session_hooks session;
    struct player_hooks player;
};

/* Its hooks do nothing. */
extern const struct stage no_stage;
