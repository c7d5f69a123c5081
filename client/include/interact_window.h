/*
 * Forwards the input of a game's own window and pads to Interact, from any engine. With SDL, use
 * interact_sdl2.h or interact_sdl3.h, which make these calls for you.
 *
 * All that is forwarded is a fallback: it is heard only where the service does not read the same
 * device itself. So forward everything, always. Also pass on the window's focus, with
 * interact_window_focus().
 *
 * `time` is when the event happened, on the clock of interact_now(); 0 means now. Nothing here
 * waits, and all of it is restored after a reconnection. An input that Interact has no name for is
 * ignored, and so is a pad that has not been added.
 */
#ifndef INTERACT_WINDOW_H
#define INTERACT_WINDOW_H

#include <interact.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* The keyboard and the mouse */

/*
 * Adds the devices "window-keyboard", "window-mouse" and "window-cursor". Call it once. Say whether
 * the window is a native one of Wayland, whose input no X server sees. These devices then replace
 * those that the service has from the X server.
 */
bool interact_window_attach(interact_client *client, bool is_wayland);

/*
 * Passes on the window's focus event. It works as interact_set_focus(), except that the service
 * need not wait for the next call when the focus returns. So the game misses no key that is pressed
 * before its next frame.
 */
bool interact_window_focus(interact_client *client, bool focused);

/*
 * A key is named by its position, as a usage of the USB keyboard page: 4 is A and 44 is Space.
 * SDL's scancodes are the same numbers. Leave out the presses that auto-repeat makes.
 */
void interact_window_key(interact_client *client, unsigned usage, bool down, double time);

/* Returns the keyboard input at that position, such as "space", or NULL. */
const char *interact_window_key_name(unsigned usage);

/* No key at this usage or a later one types a character. */
#define INTERACT_WINDOW_TYPING_KEYS 138

/*
 * Says what is printed on the keys, so that a French player's prompt reads "Z/Q/S/D" if the service
 * is not there to know. The array has each usage's Unicode character, in either case. What is no
 * visible character, such as 0, is ignored. Call it again when the player switches the layout.
 */
bool interact_window_set_layout(interact_client *client,
                                const uint32_t characters[INTERACT_WINDOW_TYPING_KEYS]);

/* Further buttons go on from 6 to 16. */
typedef enum interact_mouse_button {
    INTERACT_MOUSE_LEFT = 1,
    INTERACT_MOUSE_MIDDLE,
    INTERACT_MOUSE_RIGHT,
    INTERACT_MOUSE_BACK,
    INTERACT_MOUSE_FORWARD
} interact_mouse_button;

void interact_window_button(interact_client *client, unsigned button, bool down, double time);

/* The mouse has moved by so many counts. Down is positive, as on a screen. */
void interact_window_motion(interact_client *client, double right, double down, double time);

/* The wheel has turned by so many notches. Up is away from the user. */
void interact_window_wheel(interact_client *client, double right, double up, double time);

/* Where the cursor is, from 0 at the window's top left to 1 at its bottom right. */
void interact_window_cursor(interact_client *client, double x, double y, double time);

/* The cursor has entered the window, or has left it. */
void interact_window_hover(interact_client *client, bool is_inside, double time);

/* Pads. `pad` is any number by which the engine knows one while it is plugged in. */

/* What is printed on a pad, which decides its prompts. */
typedef enum interact_pad_kind {
    INTERACT_PAD_UNKNOWN, /* the library goes by the vendor and the product */
    INTERACT_PAD_XBOX_360,
    INTERACT_PAD_XBOX,
    INTERACT_PAD_PLAYSTATION_3,
    INTERACT_PAD_PLAYSTATION_4,
    INTERACT_PAD_PLAYSTATION_5,
    INTERACT_PAD_SWITCH,
    INTERACT_PAD_JOYCON_LEFT,
    INTERACT_PAD_JOYCON_RIGHT
} interact_pad_kind;

typedef enum interact_pad_feature {
    INTERACT_PAD_HAS_MOTORS = 1,
    INTERACT_PAD_HAS_LIGHT_BAR = 2,
    INTERACT_PAD_HAS_MOTION = 4, /* a gyro or an accelerometer */
    INTERACT_PAD_HAS_TOUCHPAD = 8,
    /* The engine gives Nintendo's A as south, though it is east. The library swaps them back. */
    INTERACT_PAD_BY_NINTENDO_LABELS = 16
} interact_pad_feature;

/*
 * Leave 0 or NULL what the engine does not tell. The service recognises a pad that it reads itself
 * by the node, else by the serial number, else by the vendor and the product.
 */
typedef struct interact_pad_info {
    const char *name;
    const char *serial;
    const char *node; /* such as "/dev/input/event7" or "/dev/hidraw2" */
    uint16_t vendor;  /* its USB ids */
    uint16_t product;
    interact_pad_kind kind;
    unsigned features; /* a sum of interact_pad_feature */
} interact_pad_info;

/* Copies the info. Returns false if it has that pad already, or fails as interact_notify() does. */
bool interact_pad_add(interact_client *client, int64_t pad, const interact_pad_info *info);

/* Returns false if it has no such pad. */
bool interact_pad_remove(interact_client *client, int64_t pad);

/* By position, and in the order of SDL's and Godot's buttons. */
typedef enum interact_pad_button_id {
    INTERACT_PAD_SOUTH,
    INTERACT_PAD_EAST,
    INTERACT_PAD_WEST,
    INTERACT_PAD_NORTH,
    INTERACT_PAD_SELECT,
    INTERACT_PAD_GUIDE,
    INTERACT_PAD_START,
    INTERACT_PAD_LEFT_STICK,
    INTERACT_PAD_RIGHT_STICK,
    INTERACT_PAD_LEFT_SHOULDER,
    INTERACT_PAD_RIGHT_SHOULDER,
    INTERACT_PAD_UP,
    INTERACT_PAD_DOWN,
    INTERACT_PAD_LEFT,
    INTERACT_PAD_RIGHT,
    INTERACT_PAD_MISC,
    INTERACT_PAD_PADDLE_1,
    INTERACT_PAD_PADDLE_2,
    INTERACT_PAD_PADDLE_3,
    INTERACT_PAD_PADDLE_4,
    INTERACT_PAD_TOUCHPAD
} interact_pad_button_id;

void interact_pad_button(interact_client *client, int64_t pad, unsigned button, bool down,
                         double time);

/* In the order of SDL's and Godot's axes. */
typedef enum interact_pad_axis_id {
    INTERACT_PAD_LEFT_X,
    INTERACT_PAD_LEFT_Y,
    INTERACT_PAD_RIGHT_X,
    INTERACT_PAD_RIGHT_Y,
    INTERACT_PAD_LEFT_TRIGGER,
    INTERACT_PAD_RIGHT_TRIGGER
} interact_pad_axis_id;

/* A stick is from -1 to 1 with right and down positive, as engines give it. A trigger is 0 to 1. */
void interact_pad_axis(interact_client *client, int64_t pad, unsigned axis, double position,
                       double time);

/*
 * One sample, in rad/s or in m/s². The axes point right, up and at the player. The next poll sends
 * the mean of the samples since the last one.
 */
void interact_pad_gyro(interact_client *client, int64_t pad, const float xyz[3], double time);
void interact_pad_accel(interact_client *client, int64_t pad, const float xyz[3], double time);

/* The first finger on the touchpad, from 0 at its top left to 1 at its bottom right. */
void interact_pad_touch(interact_client *client, int64_t pad, bool is_touching, double x, double y,
                        double time);

/* What comes back for a pad to play. Each has its levels, from 0 to 1. */
typedef enum interact_pad_output {
    INTERACT_PAD_RUMBLE,         /* the heavy motor and the light one */
    INTERACT_PAD_TRIGGER_RUMBLE, /* the left trigger's motor and the right one's */
    INTERACT_PAD_LIGHT_BAR       /* red, green and blue */
} interact_pad_output;

/* Run motors for this long. While they are to go on, the handler is called again in time. */
#define INTERACT_PAD_RUMBLE_MILLISECONDS 1000

/* It must not call the library. */
typedef void (*interact_pad_handler)(void *data, int64_t pad, interact_pad_output output,
                                     const float *levels);

/*
 * interact_poll() runs the handler whenever an output changes. It stops the motors when the daemon
 * goes away, and so do interact_set_focus() without the focus, and interact_disconnect(). The
 * handler may be NULL.
 */
void interact_pad_set_handler(interact_client *client, interact_pad_handler handler, void *data);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
