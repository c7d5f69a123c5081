/*
 * A pattern is a haptic effect with a name. There are stock ones, and those in the [haptics]
 * sections of a player's files.
 */
#pragma once

#include "effect.h"
#include "layers.h"

struct pattern {
    const char *name;
    const char *text;
};

/* It borrows the layers. All zeros is an empty list. */
struct patterns {
    struct pattern *list;
    size_t count;
    size_t capacity;
};

/* Bad lines are left out, and added to the problems. */
void patterns_init(struct patterns *patterns, const struct layers *layers,
                   struct problems *problems);
void patterns_finish(struct patterns *patterns);

/* Adds the pattern's pulses to an effect that has none yet. */
bool patterns_fill(const struct patterns *patterns, const char *name, struct effect *effect,
                   struct failure *failure);
