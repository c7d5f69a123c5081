/*
 * A haptic effect is a vibration that a game asks for: one pulse, or several in turn. This module
 * checks the parameters of the pulses and fills in those that are left out.
 */
#pragma once

#include <stddef.h>

#include "failure.h"
#include "name_limits.h"

enum haptic_target {
    TARGET_ACTIVE, /* the device that was last used on purpose */
    TARGET_GAMEPAD,
    TARGET_LEFT,
    TARGET_RIGHT,
    TARGET_TRIGGER_LEFT,
    TARGET_TRIGGER_RIGHT,
    TARGET_ALL, /* pads and both hands */
};

enum pulse_field {
    PULSE_AMPLITUDE,
    PULSE_FREQUENCY, /* hertz; 0 leaves it to the device */
    PULSE_DELAY,
    PULSE_DURATION,
    PULSE_ATTACK,
    PULSE_FADE,
    PULSE_TARGET,
    PULSE_FIELD_COUNT,
};

/* All zeros is a pulse of which nothing is given. */
struct pulse {
    unsigned given; /* a bit for each field */
    double values[PULSE_FIELD_COUNT];
};

/* With steps, `whole` scales their amplitude, delays them, and gives what they leave out. */
struct effect {
    struct pulse whole;
    struct pulse steps[MAX_PULSES];
    size_t step_count;
};

/* Ended by NULL. */
extern const char *const pulse_field_names[];

/*
 * Sets a field by its name. The value is `text`, or `number` if the text is NULL. Pass NULL and NAN
 * for a value that is neither. Fails for an unknown field, and for a value that it does not take.
 */
bool pulse_set(struct pulse *pulse, const char *field, const char *text, double number,
               struct failure *failure);

/* Returns the default for a field that is not given. */
double pulse_get(const struct pulse *pulse, enum pulse_field field);

/* Returns NULL past the limit. */
struct pulse *effect_add_step(struct effect *effect, struct failure *failure);

/* Call once it is filled in. Without steps, the whole becomes the only one. */
bool effect_complete(struct effect *effect, struct failure *failure);

/* In seconds, from when it is played. */
double effect_length(const struct effect *effect);
