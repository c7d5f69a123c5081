/* One slot of a session, and the order of the stages in its step. */
#pragma once

#include "bindings.h"
#include "capture.h"
#include "device_rules.h"
#include "observer.h"
#include "remap.h"
#include "script.h"

/* What a session needs of the world outside. */
struct session_host {
    nanoseconds (*cpu_time)(void);
    /* Returns what a key types in an XKB layout, or in the user's for "". NULL if it types nothing.
     */
    const char *(*key_label)(void *data, const char *layout, const char *key);
    void *data;
};

/* What the players of a session have in common. */
struct player_context {
    const struct session_host *host;
    struct observer observer;
    struct watch_list watches;
    struct shared_budget budget;
    struct device_rules *rules; /* NULL where the user's files do not apply */
    nanoseconds time;           /* from the session's start */
    bool repeatable;
};

struct named_text {
    const char *file;
    const char *text;
};

struct player {
    int number;
    struct player_context *context;
    struct path_tree tree;
    struct mounts mounts;
    struct action_list actions;
    struct layers layers;
    struct remap *remap;
    struct binding_table table;
    struct bindings *bindings;
    struct script *script; /* NULL once it has failed */
    char *script_file;
    struct capture *capture; /* NULL unless one is under way */
    size_t resolved_watches;
    path_id active_class;
    nanoseconds last_step;
    bool focused;
    bool interrupted; /* inputs have been taken away since the last step */
    char **prints;    /* what the script has printed in this step */
    size_t print_count;
    size_t print_capacity;
};

/*
 * Runs the script's startup and binds its actions. The player starts without focus. Bad lines of
 * the layers go to the problems; those of the game's own also fail it.
 */
struct player *player_create(int number, struct player_context *context, struct named_text script,
                             const struct layers *layers, struct problems *problems,
                             struct failure *failure);
void player_destroy(struct player *player);

/* Each of these runs a step. With `swallow`, the script does not see buttons that are down. */
void player_add_device(struct player *player, const struct device *device,
                       const struct device_rule *rule, bool swallow);
void player_remove_device(struct player *player, const struct device *device);
void player_report(struct player *player, const struct device *device);
void player_set_focus(struct player *player, bool focused);
void player_follow_sets(struct player *player);
void player_rebind(struct player *player, const struct layers *layers, struct problems *problems);
void player_tick(struct player *player);

/* Tells the game that all is at rest, texts too, which is where a new player starts from. */
void player_retire(struct player *player);

/* Actions rest until the observer hears how it ended. */
void player_start_capture(struct player *player, const struct capture_request *request);
void player_cancel_capture(struct player *player);

/* Publishes the paths that the session's watch list has come to cover, and new key labels. */
void player_follow_watches(struct player *player);

/* Whether time alone can change something. */
bool player_needs_ticks(const struct player *player);
