/*
 * A player's presence in the scene: where they stand, how they move, their interactors and their XR
 * keyboard. Each step reads the player's paths, writes others, and queues events for the game.
 */
#pragma once

#include "claims.h"
#include "comfort.h"
#include "grip.h"
#include "keyboard.h"
#include "locomotion.h"

enum {
    MAX_INTERACTORS = 16
};

struct avatar_event {
    const char *name;
    const char *interactor;
    node_id id;
    const char *by; /* how a selection was made; else NULL */
    bool has_velocity;
    struct velocity velocity;
    bool has_point;
    vec3s point;
    bool on_panel;
    vec3s local_hit;
    bool clicked;
    bool still_held; /* by another of the player's hands */
    node_id socket;  /* that the node has left or gone into, or 0 */
    bool has_pose;
    struct pose pose;         /* that it takes in that socket */
    char text[CAP_TEXT_SIZE]; /* that was typed; else empty */
    enum cap_kind cap;
};

/* The avatar borrows all that this points to. */
struct avatar_context {
    struct path_tree *tree;
    const struct action_list *actions;
    struct scene *scene;
    struct claims *claims;
    struct controls *controls;
    const struct setting_value *settings; /* the service's, which may change between steps */
    int player;
    void (*pulse)(void *data, enum hand_choice hand, const char *pattern);
    void *data;
};

struct avatar {
    struct avatar_context context;
    struct origin origin;
    struct locomotion locomotion;
    struct body body;
    struct comfort comfort;
    uint64_t climb_count; /* how often a hand has taken hold of something to climb */
    struct interactor *interactors[MAX_INTERACTORS];
    size_t interactor_count;
    struct keyboard *keyboard; /* NULL while it is hidden */

    path_id head_path;
    path_id origin_path;
    path_id torso_path;
    path_id local_path; /* PATH_NONE without `tells_local` */
    path_id floor_path; /* likewise */
    struct keyboard_paths keyboard_paths;

    /* These describe the step under way, or the last one. */
    nanoseconds time;
    float dt;
    bool interrupted; /* inputs have gone to rest without the player letting go */
    bool resting;
    bool climb_was_cut_off; /* the last hand that climbed lost its tracking or the focus */
    bool rewired;           /* since then, an interactor has been given other sources */
    struct pose head;       /* in the tracking space, where it was last tracked */
    struct pose torso;      /* in the tracking space */
    struct pose room;       /* the tracking space in the scene */

    struct avatar_event *events; /* whoever sends them empties the list */
    size_t event_count;
    size_t event_capacity;
};

/* Returns the metres from the room's floor up to the eyes. */
static inline float avatar_eye_height(const struct avatar *avatar)
{
    return avatar->head.position.y + avatar->origin.floor_offset;
}

/* Up to avatar_connect(), these touch only the avatar and its tree, so a job may call them. */

/* With `tells_local`, paths under /origin say how to restore it. */
struct avatar *avatar_create(const struct avatar_context *context, bool tells_local);
void avatar_destroy(struct avatar *avatar); /* accepts NULL */

bool avatar_declare(struct avatar *avatar, const char *name, const struct keys *keys,
                    struct failure *failure);

/* Finds what the declarations name, once all actions are there. */
bool avatar_connect(struct avatar *avatar, struct failure *failure);

/* Returns the name of one of its interactors, with the hand that it is in. */
const char *avatar_interactor_at(const struct avatar *avatar, size_t index,
                                 enum hand_choice *out_hand);

/* True if that hand keeps something with the button `grab`. */
bool avatar_is_grabbing(const struct avatar *avatar, enum hand_choice hand);

/* Takes over what the game has said, and where the player is. The old one must be at rest. */
void avatar_inherit(struct avatar *avatar, const struct avatar *old);

/* These take effect in the next step. */
bool avatar_update(struct avatar *avatar, const char *name, const struct keys *keys,
                   struct failure *failure);

/* Without a pose, it comes within the head's reach. A width of 0 gives keys their usual size. */
void avatar_show_keyboard(struct avatar *avatar, const struct cap_layout *layout,
                          const struct pose *pose, float width);
void avatar_hide_keyboard(struct avatar *avatar);

void avatar_step(struct avatar *avatar, nanoseconds now, bool interrupted, bool resting);

/* Whether time alone can change something. */
bool avatar_needs_ticks(const struct avatar *avatar);
