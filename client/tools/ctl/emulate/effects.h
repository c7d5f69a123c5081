/* A virtual pad's force feedback, played as a driver would. Times are seconds on a steady clock. */
#pragma once

#include <linux/input.h>

enum {
    MAX_EFFECTS = 16,
};

/* It starts as zeros. */
struct effects {
    struct effect {
        struct ff_effect shape;
        double start;
        int repeats; /* 0 while it is stopped */
    } slots[MAX_EFFECTS];
    double damping; /* what the gain takes away, from 0 to 1 */
};

struct levels {
    double heavy, light; /* from 0 to 1 */
    double until;        /* when they next change, or INFINITY */
};

/* One that is playing starts again with its new shape. */
void effects_upload(struct effects *effects, const struct ff_effect *shape, double now);

/* Takes an EV_FF event: the gain, or how often to play an effect. */
void effects_control(struct effects *effects, const struct input_event *event, double now);

struct levels effects_mix(const struct effects *effects, double now);
