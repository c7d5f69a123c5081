/*
 * Makes a keyboard of the keys of an event node. That may also be a foot switch, or the media keys
 * of another device.
 */
#pragma once

#include "leds.h"

struct keyboard {
    const struct node_reader *reader;
    struct device *device; /* NULL if the node has no keys */
    struct leds leds;
};

/* With a `whole`, the keys are a part of that device. The keyboard must not move. */
void keyboard_init(struct keyboard *keyboard, const struct node_reader *reader,
                   struct device *whole, void *handle);
void keyboard_handle_event(struct keyboard *keyboard, const struct input_event *event);
