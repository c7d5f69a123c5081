/*
 * libinteract: a game's side of the Interact input service. libinteract-embedded has the same API,
 * and works without the service too.
 *
 * The library starts no thread, installs no signal handler, prints nothing and never exits. Use a
 * client from one thread at a time. Only the functions that say so wait. Players count from 1.
 *
 * Where a function takes `out_error`, that may be NULL. Otherwise it is set to NULL on success, and
 * on failure to an error that the caller destroys.
 */
#ifndef INTERACT_H
#define INTERACT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

typedef struct interact_client interact_client;
typedef struct interact_options interact_options;
typedef struct interact_error interact_error;
typedef struct interact_event interact_event;
typedef struct interact_data interact_data;

/* Errors */

/* A word for programs, such as "script", "bindings", "not_found", "timeout" or "disconnected". */
const char *interact_error_code(const interact_error *error);

/* What went wrong and where, for people. */
const char *interact_error_message(const interact_error *error);

/* For a library that builds on this one. It copies both texts, and never returns NULL. */
interact_error *interact_error_create(const char *code, const char *message);

void interact_error_destroy(interact_error *error);

/* Options */

typedef enum interact_assign {
    INTERACT_ASSIGN_AUTO,   /* keyboard and mouse to player 1, and a pad to each player */
    INTERACT_ASSIGN_JOIN,   /* a device takes the next free slot with its first press */
    INTERACT_ASSIGN_MANUAL, /* only through the method player.assign */
    INTERACT_ASSIGN_SPREAD  /* as auto, but keyboard and mouse go to a player who has no pad */
} interact_assign;

/*
 * The app id names the game, as in "org.example.platformer"; a tool that wants no session gives
 * NULL. Returns NULL without memory. The setters copy their texts and accept NULL options; if
 * memory has run out, interact_connect() says so.
 */
interact_options *interact_options_create(const char *app);
void interact_options_destroy(interact_options *options);

/* The game's title, of up to 128 bytes, which players see beside its id in lists of games. */
void interact_options_set_name(interact_options *options, const char *name);

/*
 * The text of the action script, and of the default bindings. Those can declare actions too, under
 * [actions], so a game needs no script.
 */
void interact_options_set_script(interact_options *options, const char *text);
void interact_options_set_bindings(interact_options *options, const char *text);

/* What errors call those two texts, instead of "script.lua" and "bindings.ini". */
void interact_options_set_script_name(interact_options *options, const char *name);
void interact_options_set_bindings_name(interact_options *options, const char *name);

/*
 * Scripts that come with Interact, such as "platformer" or "shooter, menu", with their bindings.
 * The game's own script runs after them, and its own bindings go over theirs.
 */
void interact_options_set_stock(interact_options *options, const char *name);

void interact_options_set_players(interact_options *options, int count);             /* 1 */
void interact_options_set_assign(interact_options *options, interact_assign assign); /* auto */
void interact_options_set_focused(interact_options *options, bool focused);          /* true */

/* Time then moves only with the method clock.advance, and no hardware is heard. */
void interact_options_set_manual_clock(interact_options *options, bool manual);

/* Whether the user's files apply. They do, unless the clock is manual. */
void interact_options_set_profiles(interact_options *options, bool apply);

/*
 * Whether the service keeps the game's actions and default bindings, so that players can remap it
 * while it is closed. It does unless this is turned off, as a tool with a session should do.
 */
void interact_options_set_remembered(interact_options *options, bool remembered);

/*
 * Also gives every change of a watched path, in order, as an event called "change". That includes
 * the releases when the daemon goes away.
 */
void interact_options_set_change_events(interact_options *options, bool enabled);

/*
 * Instead of $INTERACT_SOCKET or $XDG_RUNTIME_DIR/interact/socket. Where that file is not there,
 * as in a sandbox, the library tries the one of the same name in the folder "sandbox" beside it.
 */
void interact_options_set_socket(interact_options *options, const char *path);

/* A socket that is already connected, which the client takes over. It then never reconnects. */
void interact_options_set_descriptor(interact_options *options, int fd);

/*
 * With no service running, the library starts a stand-in that ends with the client, unless that is
 * turned off. In libinteract-embedded, that is the core in this process. Otherwise it is a private
 * interactd: the one at the path given here, else beside the program or the library, else on $PATH.
 */
void interact_options_set_private_daemon(interact_options *options, bool allowed);
void interact_options_set_daemon_path(interact_options *options, const char *path);

/*
 * How long a function that waits may wait for each answer: 10 seconds unless set. In a game on a
 * real clock, it fails sooner with "disconnected" if the daemon hangs.
 */
void interact_options_set_timeout(interact_options *options, double seconds);

/* Clients */

/* Waits. Returns NULL on failure. The options may be destroyed afterwards. */
interact_client *interact_connect(const interact_options *options, interact_error **out_error);

/* Accepts NULL. Waits up to a second for a private daemon to end. */
void interact_disconnect(interact_client *client);

/*
 * Takes in what has happened since the last poll; values and events then hold still until the next.
 * Returns false while there is no daemon: every input has then been released. Keep polling, and the
 * library connects again and restores the session, unless its clock is manual. A daemon that hangs
 * while something is held counts as gone within a second. The core of libinteract-embedded stands
 * in at once, so there this stays true.
 *
 * If a game has sent device.set with interact_notify() since the last poll, this waits up to 1 ms
 * for the daemon to handle that, so that it shows now.
 */
bool interact_poll(interact_client *client);

/*
 * Seconds on the clock of every time here. It never goes back, and on Linux it is CLOCK_MONOTONIC.
 * With a manual clock, the times that the library gives are those of clock.advance instead.
 */
double interact_now(void);

/*
 * As interact_poll(), but takes in only what happened up to that time, and keeps the rest for later
 * polls. A game with a fixed step calls it for each step, with the time at which that step ends.
 */
bool interact_poll_until(interact_client *client, double time);

/*
 * Lets the next poll wait this long, in place of 1 ms, for what follows from the input that the
 * game has forwarded. It does not if the daemon has yet to answer an earlier poll's. At most 0.1 s.
 */
void interact_await_reports(interact_client *client, double seconds);

/*
 * Readable when interact_poll() has something to do, which includes checking on the daemon five
 * times a second while something is held. It stays the same; do not read or close it. On
 * Windows it is -1.
 */
int interact_fd(const interact_client *client);

/* Values */

/* Stands for a path in every player's tree, for as long as the client lives. */
typedef uint32_t interact_path;
#define INTERACT_NO_PATH 0U

typedef struct interact_vec2 {
    float x, y;
} interact_vec2;

typedef struct interact_vec3 {
    float x, y, z;
} interact_vec3;

typedef struct interact_pose {
    interact_vec3 position;
    float rotation[4]; /* a quaternion: x, y, z, w */
    bool tracked;
} interact_pose;

/*
 * Returns INTERACT_NO_PATH if there is no such path. For anything but an action, the first call
 * waits, and starts to watch the path; its value is there from the next poll.
 */
interact_path interact_find(interact_client *client, const char *path);

/* For INTERACT_NO_PATH, an unknown player or a path of another type, these give 0, false or "". */

bool interact_held(const interact_client *client, int player, interact_path button);

/* How often the button went down, or up, between the last two polls. */
unsigned interact_pressed(const interact_client *client, int player, interact_path button);
unsigned interact_released(const interact_client *client, int player, interact_path button);

/* When that last happened, by the device's own time; 0 if it never has. */
double interact_pressed_at(const interact_client *client, int player, interact_path button);
double interact_released_at(const interact_client *client, int player, interact_path button);

/* An axis or a vec2; or a delta or a delta2, summed between the last two polls. */
float interact_get_axis(const interact_client *client, int player, interact_path path);
interact_vec2 interact_get_vec2(const interact_client *client, int player, interact_path path);

interact_vec3 interact_get_vec3(const interact_client *client, int player, interact_path path);
interact_pose interact_get_pose(const interact_client *client, int player, interact_path path);
int64_t interact_get_integer(const interact_client *client, int player, interact_path path);

/* Never NULL. The text lasts until the next poll. */
const char *interact_get_text(const interact_client *client, int player, interact_path path);

/* The points last until the next poll. Returns NULL if there are none. */
const interact_vec3 *interact_get_points(const interact_client *client, int player,
                                         interact_path path, size_t *out_count);

/* Events */

/* Returns the next event of the last poll, or NULL. Events last until the next poll. */
const interact_event *interact_next_event(interact_client *client);

/* Such as "device.added" or "script.error". Ignore those that you don't know. */
const char *interact_event_name(const interact_event *event);

/* Returns 0 for an event that is about no player. */
int interact_event_player(const interact_event *event);

/* When it happened, on the clock of interact_now(). */
double interact_event_time(const interact_event *event);

/* A map of all that the event says, with its time "t" in seconds from the session's start. */
const interact_data *interact_event_data(const interact_event *event);

/* Any method of the protocol */

/*
 * Waits. `parameters` is a map, or NULL for none. On success, `out_result`, unless it is NULL, gets
 * a result that the caller destroys. The changes that a call causes show from the next poll.
 */
bool interact_call(interact_client *client, const char *method, const interact_data *parameters,
                   interact_data **out_result, interact_error **out_error);

/*
 * Calls without waiting. Returns false if it could be neither sent nor kept for the next daemon; a
 * refusal is a "call.failed" event.
 */
bool interact_notify(interact_client *client, const char *method, const interact_data *parameters);

/*
 * Calls without waiting, for a method that takes its time, such as binding.capture. Returns an id,
 * or 0 if it could not be sent. An event called "reply" then brings "id", and "result" or "error".
 */
uint32_t interact_send(interact_client *client, const char *method,
                       const interact_data *parameters);

/*
 * Waits. Replaces the script, the default bindings or both; NULL keeps one. Devices, sets and
 * handles stay, and Lua starts afresh. After a failure, the old ones go on.
 */
bool interact_reload(interact_client *client, const char *script, const char *bindings,
                     interact_error **out_error);

/* Without focus, all inputs are released. Does not wait, and fails as interact_notify() does. */
bool interact_set_focus(interact_client *client, bool focused);

/*
 * While the player types, keyboards work no actions, and all other devices go on. The text comes
 * from the window's own text input. The key that ends the typing works no action either. Does not
 * wait.
 */
bool interact_set_typing(interact_client *client, bool typing);

/* Switches a set of actions for a player, or for all of them with 0. Does not wait either. */
bool interact_switch_set(interact_client *client, int player, const char *set, bool on);

/*
 * Haptics. These do not wait, and fail as interact_notify() does. The target is "gamepad", "left",
 * "right", "trigger_left", "trigger_right", "all", or NULL for the device that the player last
 * used. Amplitudes are from 0 to 1. The method haptic.play has envelopes, frequencies and
 * sequences.
 */
bool interact_haptic(interact_client *client, int player, const char *target, float amplitude,
                     float seconds);

/* Plays a pattern such as "click" or "explosion", or one of the game's own bindings. */
bool interact_haptic_pattern(interact_client *client, int player, const char *target,
                             const char *pattern, float amplitude);

/* Stops all that a player is feeling, or every player with 0. */
bool interact_haptic_stop(interact_client *client, int player);

/*
 * Outputs, such as "/dev/gamepad/output/light_bar". A value goes to the player's devices while the
 * session has focus, and holds until it is set again or released. These do not wait, and fail as
 * interact_notify() does.
 */
bool interact_output_button(interact_client *client, int player, const char *path, bool on);
bool interact_output_axis(interact_client *client, int player, const char *path, float value);

/* Each part is from 0 to 1. */
bool interact_output_color(interact_client *client, int player, const char *path, float red,
                           float green, float blue);

/* Gives an output back: a force ends, and a light shows what it did before. */
bool interact_output_release(interact_client *client, int player, const char *path);

/* Data: the parameters, results and events of the protocol, shaped like JSON */

typedef enum interact_data_type {
    INTERACT_DATA_NULL,
    INTERACT_DATA_BOOL,
    INTERACT_DATA_INTEGER,
    INTERACT_DATA_NUMBER,
    INTERACT_DATA_TEXT,
    INTERACT_DATA_LIST,
    INTERACT_DATA_MAP
} interact_data_type;

/* Returns an empty map. Destroying it destroys all that was added to it. */
interact_data *interact_data_create(void);
void interact_data_destroy(interact_data *data);

/*
 * These append to a map, or with a NULL key to a list, and copy their texts. There is nothing to
 * check: after a failure they do nothing, and the call that is given the map fails with the cause.
 */
void interact_data_add_null(interact_data *parent, const char *key);
void interact_data_add_bool(interact_data *parent, const char *key, bool value);
void interact_data_add_integer(interact_data *parent, const char *key, int64_t value);
void interact_data_add_number(interact_data *parent, const char *key, double value);
void interact_data_add_text(interact_data *parent, const char *key, const char *text);
interact_data *interact_data_add_list(interact_data *parent, const char *key);
interact_data *interact_data_add_map(interact_data *parent, const char *key);

/* For NULL, another type or a missing member, these return NULL, 0, false or "". */
interact_data_type interact_data_get_type(const interact_data *data);
bool interact_data_bool(const interact_data *data);
int64_t interact_data_integer(const interact_data *data);
double interact_data_number(const interact_data *data); /* also of an integer */
const char *interact_data_text(const interact_data *data);
size_t interact_data_count(const interact_data *list_or_map);
const interact_data *interact_data_at(const interact_data *list_or_map, size_t index);
const char *interact_data_key(const interact_data *member);
const interact_data *interact_data_get(const interact_data *map, const char *key);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
