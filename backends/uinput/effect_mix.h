/* A virtual pad's force feedback, played as a driver would. Times are seconds on a steady clock. */
#pragma once

#include <linux/input.h>

enum {
    MAX_EFFECTS = 10,
};

/* It starts as zeros. */
struct effect_mix {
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
void effect_mix_upload(struct effect_mix *mix, const struct ff_effect *shape, double now);

/* Takes an EV_FF event: the gain, or how often to play an effect. */
void effect_mix_control(struct effect_mix *mix, const struct input_event *event, double now);

struct levels effect_mix_levels(const struct effect_mix *mix, double now);
