/* One slot of a session, and the order of the work in its step. */
#pragma once

#include "bindings.h"
#include "capture.h"
#include "input_kinds.h"
#include "job.h"
#include "observer.h"
#include "script.h"
#include "stage.h"
#include "wiring.h"

enum {
    KEY_LABEL_SIZE = 8
};

/* What a session needs of the world outside. Jobs call these functions too. */
struct session_host {
    struct job_queue *jobs;
    const struct stage *stage;
    nanoseconds (*cpu_time)(void);
    /* Gives what a key types in an XKB layout, or in the display's for ""; "" if nothing. */
    void (*key_label)(void *data, const char *layout, const char *key,
                      char out_label[KEY_LABEL_SIZE]);
    void *data;
    service_line_check *check_service_line; /* may be NULL */
};

/* What the players of a session have in common. */
struct player_context {
    const struct session_host *host;
    struct observer observer;
    struct watch_list watches;
    struct shared_budget budget;
    const struct stage *stage; /* the host's */
    void *stage_data;
    struct path_tree *shared_tree; /* the paths of the session, which every player can read */
    struct device_rules *rules;    /* NULL where the user's files do not apply */
    const void *owner;             /* the client, as its devices know it */
    unsigned heard;                /* the kinds of input that reach it */
    nanoseconds time;              /* from the session's start */
    bool repeatable;
    bool motors_changed;  /* the service clears it once the devices know */
    bool outputs_changed; /* likewise */
    bool focus_is_stale;  /* a capture or a setting may have changed who hears what */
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
    struct output_list outputs;
    struct script_settings script_settings;
    struct wiring wiring;
    struct bindings *bindings;
    struct script *script; /* NULL once it has failed */
    char *script_file;
    void *stage_data;
    struct mixer mixer;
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

/* These three change nothing but the player, so a job may call them. The last accepts NULL. */
struct player *player_create(int number, struct player_context *context);
bool player_start(struct player *player, struct named_text script, const struct layers *layers,
                  struct ini_file *service_file, struct problems *problems,
                  struct failure *failure);
void player_destroy(void *data);

static inline const struct player_hooks *player_stage(const struct player *player)
{
    return &player->context->stage->player;
}

static inline void player_emit(const struct player *player, const char *name,
                               const struct event_field *fields)
{
    const struct observer *observer = &player->context->observer;
    observer->event(observer->data, player->context->time, name, fields);
}

/* Sends what the script has printed, also if it could not start. */
void player_emit_prints(struct player *player);

/* Makes a player that has started one of its session's. It has no focus yet. */
void player_enter(struct player *player);

/* Each of these runs a step. With `swallow`, the script does not see buttons that are down. */
void player_add_device(struct player *player, const struct device *device,
                       const struct device_rule *rule, bool swallow);
void player_remove_device(struct player *player, const struct device *device);
void player_report(struct player *player, const struct device *device);
void player_set_focus(struct player *player, bool focused);
void player_follow_hearing(struct player *player); /* it mutes what the context does not hear */
void player_follow_sets(struct player *player);
void player_tick(struct player *player);

/* Runs a step too. It takes the wiring, and leaves the old one in its place. */
void player_rebind(struct player *player, struct wiring *wiring);

/* Runs no step, but publishes outputs, and brings the motors up to date if the mixer is due. */
void player_publish(struct player *player);

/* Tells the game that all is at rest, texts too, which is where a new player starts from. */
void player_retire(struct player *player, struct player *successor);

/* Actions rest until the observer hears how it ended. */
void player_start_capture(struct player *player, const struct capture_request *request);
void player_cancel_capture(struct player *player);

/* Publishes the paths that the session's watch list has come to cover, and new key labels. */
void player_follow_watches(struct player *player);

/* Whether time alone can change something. */
bool player_needs_ticks(const struct player *player);
