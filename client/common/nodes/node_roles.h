/*
 * The one place that decides what an event node is, for every backend and for `interactctl doctor`.
 * The node's own codes say what it could be, and udev's tags can rule a joystick out.
 */
#pragma once

#include <stddef.h>

#include "node_facts.h"

/* The port of each of the daemon's own virtual devices starts with this. */
#define VIRTUAL_PORT "interact-emulate/"

/* A node can have several roles, such as a pad that also types. */
enum node_role {
    ROLE_KEYBOARD = 1 << 0,
    ROLE_MOUSE = 1 << 1,
    ROLE_JOYSTICK = 1 << 2, /* a pad, a stick, a wheel, pedals or a box of buttons */
    ROLE_PEN = 1 << 3,
    ROLE_TOUCHSCREEN = 1 << 4,
    /* A laptop's touchpad, or a mouse that reports a place. No backend reads it as a mouse. */
    ROLE_DESKTOP_POINTER = 1 << 5,

    /* These make it a part of a device on another node, its main node. */
    ROLE_PAD_MOTION = 1 << 6,
    ROLE_PAD_TOUCHPAD = 1 << 7,
    ROLE_PAD_EXTRAS = 1 << 8, /* more buttons of a pad or a joystick */
    ROLE_MEDIA_KEYS = 1 << 9, /* of a keyboard or a mouse */
};

struct node_verdict {
    unsigned roles;
    const struct node_facts *main; /* NULL unless the node is a part */
    const char *reason;            /* why no backend reads it; NULL if one does */
};

/* `nodes` are all that the machine has, and may include the one that is judged. */
struct node_verdict node_judge(const struct node_facts *node, const struct node_facts *const *nodes,
                               size_t count);

/* True for a key that types or commands, and false for a button of a mouse, a pad or a pen. */
bool code_is_keyboard_key(unsigned code);

/* True for the 16 buttons of an ordinary mouse, and for its movement and its two wheels. */
bool code_is_mouse_button(unsigned code);
bool code_is_mouse_axis(unsigned code);

/* Returns which of a node's roles a key or a button belongs to, so that it has one path. */
enum node_role node_role_of_key(unsigned roles, unsigned code);

/* True if the node has every letter, as against a foot switch or a keypad. */
bool node_is_full_keyboard(const struct node_facts *node);

/* True if the node has axes and nothing to press, as pedals do. */
bool node_has_only_axes(const struct node_facts *node);

/* True for a virtual pad, keyboard or mouse, whose input came from the service itself. */
bool node_is_emulated(const struct node_facts *node);
