/* One slot of a session, and the order of the stages in its step. */
#pragma once

#include "bindings.h"
#include "mounts.h"
#include "observer.h"
#include "script.h"

/* What the players of a session have in common. */
struct player_context {
    struct observer observer;
    struct watch_list watches;
    struct shared_budget budget;
    nanoseconds (*cpu_time)(void);
    nanoseconds time; /* from the session's start */
    bool repeatable;
    bool focused;
    char *script_file;
    char *script;
    struct layers defaults;
};

struct player {
    int number;
    struct player_context *context;
    struct path_tree tree;
    struct mounts mounts;
    struct action_list actions;
    struct binding_table table;
    struct bindings *bindings;
    struct script *script; /* NULL once it has failed */
    path_id active_class;
    nanoseconds last_step;
    bool interrupted; /* inputs have been taken away since the last step */
    char **prints;    /* what the script has printed in this step */
    size_t print_count;
    size_t print_capacity;
};

/* Runs the script's startup and binds its actions. The context must outlive the player. */
struct player *player_create(int number, struct player_context *context, struct failure *failure);
void player_destroy(struct player *player);

/* Each of these runs a step. With `swallow`, the script does not see buttons that are down. */
void player_add_device(struct player *player, const struct device *device, bool swallow);
void player_remove_device(struct player *player, const struct device *device);
void player_report(struct player *player, const struct device *device);
void player_follow_focus(struct player *player);
void player_follow_sets(struct player *player);
void player_step(struct player *player);

/* Publishes the paths that the session's watch list has come to cover. */
void player_follow_watches(struct player *player);

/* Whether time alone can change something. */
bool player_needs_ticks(const struct player *player);
