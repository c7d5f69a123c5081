/*
 * Some of a pad's inputs are reported by no device: the gyro's turn, the flick sticks, and the
 * touchpad as a mouse or a stick. This part of a step works them out from the player's other
 * inputs, but only those that a binding, a script or a watch asks for.
 */
#pragma once

#include "bindings.h"
#include "flick.h"
#include "mounts.h"

enum derived_input {
    DERIVED_GYRO,
    DERIVED_TOUCHPAD_MOVE,
    DERIVED_TOUCHPAD_STICK,
    DERIVED_FLICK_LEFT,
    DERIVED_FLICK_RIGHT,
    DERIVED_INPUT_COUNT,
};

struct derived_paths {
    path_id members[3]; /* the pair, its x and its y; PATH_NONE for one that nobody has named */
    bool is_watched;    /* by its own name, since a watch of all devices is not meant for it */
};

/* Set the first two members, and leave the rest zero. */
struct derived_inputs {
    struct mounts *mounts;
    const struct player_settings *settings;

    struct derived_paths paths[DERIVED_INPUT_COUNT];
    path_id sticks[2];
    size_t known_paths; /* how many the tree and the watch list had when those were looked up */
    size_t known_watches;

    struct flick flicks[2];
    bool is_gyro_on;
    bool needs_ticks;
};

/* Call this before the remaps, for the gyro and the touchpad. */
void derived_inputs_read_sensors(struct derived_inputs *derived, struct bindings *bindings,
                                 double dt);

/* Call this after the remaps, so that a flick follows whatever acts as its stick. */
void derived_inputs_read_sticks(struct derived_inputs *derived, struct step_time time);
