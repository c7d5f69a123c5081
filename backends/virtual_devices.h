/*
 * Virtual devices are how a game that knows nothing of Interact gets its input: pads, one keyboard
 * and one mouse, which look to it like hardware. This is the contract between the daemon and the
 * code that makes them.
 */
#pragma once

#include "backend.h"
#include "failure.h"

enum {
    MAX_VIRTUAL_PADS = 64
};

/* The USB ids of every virtual pad, as SDL's variables take them. */
#define VIRTUAL_PAD_MODEL "0x045e/0x02d1"

/* By these names the daemon knows its own devices where it is told nothing else, as under X11. */
#define VIRTUAL_KEYBOARD_NAME "Interact virtual keyboard"
#define VIRTUAL_MOUSE_NAME "Interact virtual mouse"

enum virtual_button {
    VIRTUAL_A,
    VIRTUAL_B,
    VIRTUAL_X,
    VIRTUAL_Y,
    VIRTUAL_SHOULDER_LEFT,
    VIRTUAL_SHOULDER_RIGHT,
    VIRTUAL_SELECT,
    VIRTUAL_START,
    VIRTUAL_GUIDE,
    VIRTUAL_STICK_LEFT,
    VIRTUAL_STICK_RIGHT,
    VIRTUAL_UP,
    VIRTUAL_DOWN,
    VIRTUAL_LEFT,
    VIRTUAL_RIGHT,
    VIRTUAL_BUTTON_COUNT,
};

/* All zeros is at rest. Left comes before right, and up is positive. Values may be out of range. */
struct virtual_pad_state {
    bool buttons[VIRTUAL_BUTTON_COUNT];
    double sticks[2][2];
    double triggers[2];
};

/* A key of the keyboard or a button of the mouse, by the kernel's code. */
struct key_change {
    uint16_t code;
    bool is_down;
};

/* Right and up are positive. */
struct mouse_movement {
    int counts[2];
    int scroll[2]; /* 120 to a notch */
};

/* What the virtual devices tell the daemon. None is called from within a call below. */
struct virtual_listener {
    /* A game's effects on a pad now add up to these levels, from 0 to 1. */
    void (*rumble)(void *data, int number, double heavy, double light);

    /* The daemon has hung for a while, so everything has been put to rest and let go for it. */
    void (*reset)(void *data);

    /* A device that could not be made may be possible now. */
    void (*access_changed)(void *data);
    void *data;
};

/* There is one set for the whole daemon. It starts with no device, and then costs nothing. */
struct virtual_devices {
    /*
     * Makes or removes pads at the end of the row, which counts from 1. After a failure there are
     * as many as could be made. FAILURE_FORBIDDEN means that the user lacks the udev rule.
     */
    bool (*set_pad_count)(struct virtual_devices *devices, int count, struct failure *failure);

    /* Returns the pad's node under /dev/input, or NULL if there is no such pad. */
    const char *(*pad_node)(const struct virtual_devices *devices, int number);

    /* Makes or removes the keyboard and the mouse. */
    bool (*set_desk)(struct virtual_devices *devices, bool exists, struct failure *failure);

    /*
     * These write at once, without waiting or allocating, and do nothing for a device that is not
     * there. A pad sends only what has changed. Keys arrive in the order that is given.
     */
    void (*write_pad)(struct virtual_devices *devices, int number,
                      const struct virtual_pad_state *state);
    void (*write_keys)(struct virtual_devices *devices, const struct key_change *changes,
                       size_t count);
    void (*move_mouse)(struct virtual_devices *devices, const struct mouse_movement *movement);

    void (*destroy)(struct virtual_devices *devices);
};
