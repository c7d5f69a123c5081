/*
 * Interactors, the origin, the body and the XR keyboard. What an interactor has found is read like
 * any other path, under /interactor/NAME. Functions here do not wait unless they say so, and fail
 * as interact_notify() does.
 */
#ifndef INTERACT_XR_H
#define INTERACT_XR_H

#include <interact.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Events */

/* For "hover.enter", "select.exit" and the like: the interactor's name, else "", and the node. */
const char *interact_event_interactor(const interact_event *event);
int64_t interact_event_node(const interact_event *event);

/* Such as the "velocity" of a "select.exit" or the "point" of a "teleport"; else zeros. */
interact_vec3 interact_event_vec3(const interact_event *event, const char *key);

/* Such as "clicked" or "still_held" of a "select.exit"; else false. */
bool interact_event_flag(const interact_event *event, const char *key);

/* The socket that a "select.enter" takes its node out of, or a "select.exit" puts it in; else 0. */
int64_t interact_event_socket(const interact_event *event);

/* The pose that the node of a "select.exit" takes in its socket; else one that is not `tracked`. */
interact_pose interact_event_pose(const interact_event *event);

/* What a "text" event has typed, in UTF-8, with "\b" for backspace and "\n" for enter; else "". */
const char *interact_event_text(const interact_event *event);

/* Poses in motion */

/* In the tracking space. */
typedef struct interact_motion {
    interact_pose pose;
    double time;                    /* that the pose is for, on the clock of interact_now() */
    interact_vec3 velocity;         /* metres a second */
    interact_vec3 angular_velocity; /* the axis times radians a second */
} interact_motion;

/* Of "head", "gaze", "left/aim", "right/grip" and so on. The first call for each name waits. */
interact_motion interact_get_motion(interact_client *client, int player, const char *name);

/* Where the pose is at that time if it keeps its velocities, which it does for 0.1 s at most. */
interact_pose interact_pose_at(interact_motion motion, double time);

/* Takes a pose that is relative to the parent into the space that the parent is in. */
interact_pose interact_pose_within(interact_pose parent, interact_pose child);

/* Interactors */

bool interact_interactor_enable(interact_client *client, int player, const char *interactor,
                                bool enabled);

/* Sets a key that takes a number, such as "distance", "layers" or "aspect". */
bool interact_interactor_set_number(interact_client *client, int player, const char *interactor,
                                    const char *key, double number);

/* Sets a key that takes a word, a path or an action, such as "line". */
bool interact_interactor_set_text(interact_client *client, int player, const char *interactor,
                                  const char *key, const char *text);

/* The origin */

/* Puts the floor of the player's room at a pose that is relative to what it rides. */
bool interact_origin_place(interact_client *client, int player, interact_pose pose);

/* As above, but for the tracking space, which is the floor's offset higher. /origin reads that. */
bool interact_origin_set(interact_client *client, int player, interact_pose pose);

/*
 * Moves the player along the scene's axes, and turns them by degrees to the right about their head.
 * Unlike the two above, it keeps whatever they have walked or turned since the last poll.
 */
bool interact_origin_move(interact_client *client, int player, interact_vec3 by, float turn);

/* The origin stays where it is, and from now on moves with that node; with 0, with none. */
bool interact_origin_ride(interact_client *client, int player, int64_t node);

bool interact_origin_set_floor_offset(interact_client *client, int player, float metres);

/* Brings the head over the origin's place, facing its way; and to that height, if it is over 0. */
bool interact_origin_recenter(interact_client *client, int player, float height);

/* The body, which walls stop and which follows the ground. Its paths are under /body. */

/* It is on unless a game that has physics of its own turns it off. */
bool interact_body_enable(interact_client *client, int player, bool enabled);

/* Only colliders on one of these layers stop it or bear it. */
bool interact_body_set_layers(interact_client *client, int player, uint32_t layers);

/* The key is "radius", "step", "slope" or "gravity". */
bool interact_body_set_number(interact_client *client, int player, const char *key, double number);

/* The keyboard */

/*
 * Waits, the first time. A pose that is not `tracked` puts it within the player's reach, and a NULL
 * layout is the player's own. The method keyboard.show also takes a width, and a layout's text.
 */
bool interact_keyboard_show(interact_client *client, int player, interact_pose pose,
                            const char *layout);
bool interact_keyboard_hide(interact_client *client, int player);

typedef enum interact_key_state {
    INTERACT_KEY_UP,
    INTERACT_KEY_HOVERED,
    INTERACT_KEY_PRESSED
} interact_key_state;

/* In metres, on the XY plane of the keyboard's pose, which faces +Z. */
typedef struct interact_key {
    interact_vec2 low;
    interact_vec2 high;
    interact_key_state state;
    char label[32];
} interact_key;

/*
 * Fills in up to `capacity` keys as of the last poll, and returns how many there are: 128 at most,
 * and 0 while it is hidden. The first call waits, unless interact_keyboard_show() has.
 */
size_t interact_keyboard_keys(interact_client *client, int player, interact_pose *out_pose,
                              interact_key *out_keys, size_t capacity);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
