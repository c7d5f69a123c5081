/*
 * Options, such as a dead zone or a toggle, change how the inputs of one device class drive an
 * action. This is their table, and what each of them can have an effect on.
 */
#pragma once

#include "inputs.h"
#include "setting.h"
#include "spelling.h"

/* In the order in which they apply. */
enum option {
    OPTION_DEAD_ZONE,
    OPTION_OUTER_ZONE,
    OPTION_CORNERS,
    OPTION_CURVE,
    OPTION_LAST_WINS,
    OPTION_SENSITIVITY,
    OPTION_INVERT,
    OPTION_INVERT_X,
    OPTION_INVERT_Y,
    OPTION_THRESHOLD,
    OPTION_DEBOUNCE,
    OPTION_TOGGLE,
    OPTION_TURBO,
    OPTION_COUNT,
};

/* The value of an option that has neither a line nor a default. */
#define OPTION_UNSET (-1.0)

#define DEFAULT_THRESHOLD 0.5

/* Yes and no are 1 and 0. */
struct options {
    double values[OPTION_COUNT];
};

struct options options_default(void);

const struct setting *option_setting(enum option option);

/* Returns OPTION_COUNT for an unknown name. */
enum option option_find(const char *name);

/* True if only an action that can be pressed, a button or an axis, can have it. */
bool option_is_for_presses(enum option option);

/* True if the options make an axis action either full or at rest, as a button is. */
static inline bool options_make_button(const struct options *options)
{
    return options->values[OPTION_TOGGLE] != 0 || options->values[OPTION_TURBO] != 0;
}

/* True if the option changes what that input gives to an action of that type. */
bool option_affects(enum option option, enum value_type action_type, const struct input *input);

/* True if it does so for some input of the class, and some action. */
bool option_could_affect_class(enum option option, const struct device_class *device_class);

/* Returns what the option does work on, as the end of a sentence. */
const char *option_purpose(enum option option);

/* Returns a spelling to which every option has been offered. */
struct spelling option_spelling(const char *typed);

/* Fails for what was typed, and suggests the nearest option. */
bool option_refuse_misspelt(const struct spelling *spelling, struct failure *failure);

/* Fails for a key that is an option's name with no action before it. */
bool option_refuse_alone(const char *name, struct failure *failure);
