/*
 * Reads a line of [macros], such as "crouch 0.1, wait 0.05, jump + fire 0.1". That is a list of
 * steps, each with the actions that it presses and how long it lasts.
 */
#pragma once

#include "line_key.h"
#include "nanoseconds.h"

enum {
    MAX_MACRO_STEPS = 64,
    MAX_MACRO_PRESSES = 128, /* in all of its steps together */
    MAX_MACRO_SECONDS = 60,
};

struct macro_press {
    char key[MAX_NAME + 1]; /* of the action */
    enum part part;
    size_t step;
};

/* All zeros is a macro without steps. */
struct macro {
    nanoseconds durations[MAX_MACRO_STEPS];
    size_t step_count;
    struct macro_press *presses; /* in the order of their steps */
    size_t press_count;
    size_t press_capacity;
};

/* The macro has to be finished after a failure too. */
bool macro_parse(struct macro *macro, const char *text, struct failure *failure);
void macro_finish(struct macro *macro);

/* Returns the key of the first action that the macro presses and the game lacks, or NULL. */
const char *macro_find_unknown(const struct macro *macro, const struct action_list *actions);

/* Fails if one of the game's actions cannot be pressed in the way that the macro says. */
bool macro_check_fit(const struct macro *macro, const struct action_list *actions,
                     struct failure *failure);
