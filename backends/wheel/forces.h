/* Plays a wheel's force feedback: a constant force, a spring and a damper. */
#pragma once

#include "input_node.h"

enum {
    FORCE_COUNT = SLOT_DAMPER + 1
};

struct forces {
    const struct input_node *node;
    double gain;
    const char *names[FORCE_COUNT]; /* of those that the wheel has */
};

/* True if the node can play any of them. */
bool forces_are_possible(const struct input_node *node);

/* Puts the outputs that the wheel has into the info. */
void forces_init(struct forces *forces, const struct input_node *node, double gain,
                 struct device_info *info);

/* Stops them, since another backend may keep the node open. */
void forces_finish(const struct forces *forces);

/* It does not wait, and ignores other outputs. */
void forces_set(const struct forces *forces, const char *output, double level);
