/*
 * Lets a game set a keyboard's Caps Lock, Num Lock and Scroll Lock lights, and afterwards puts back
 * what the desktop wants them to show.
 */
#pragma once

#include "input_node.h"

enum {
    LOCK_COUNT = 3
};

struct leds {
    int fd; /* the node's */
    const char *names[LOCK_COUNT];
    struct led {
        bool borrowed;
        bool shown;
        bool desktop_wants; /* what the desktop takes it to show */
    } locks[LOCK_COUNT];
};

/* Gives the info its outputs: none, unless the node is open for writing. */
void leds_init(struct leds *leds, const struct input_node *node, struct device_info *info);

/* Takes what the backend's output does. */
void leds_set(struct leds *leds, const char *output, const union value *value);

/* Call for each key that goes down. */
void leds_note_press(struct leds *leds, unsigned key);
