/* What the wizard of pad_wizard.h asks for, in its order. */
#pragma once

#include <stdbool.h>

enum pad_step_kind {
    STEP_BUTTON,
    STEP_TRIGGER,
    STEP_STICK,          /* right or down */
    STEP_STICK_OPPOSITE, /* needless if the step before it has found a whole axis */
};

struct pad_step {
    const char *part;  /* SDL's word */
    const char *input; /* of the class "gamepad" */
    const char *label;
    const char *request;
    enum pad_step_kind kind;
    int dependants;   /* how many of the next steps are skipped with it */
    bool is_negative; /* it is up or left, where an axis mostly has its low end */
};

enum {
    PAD_STEP_SOUTH,
    PAD_STEP_EAST,
    PAD_STEP_COUNT = 30,
};

extern const struct pad_step pad_steps[PAD_STEP_COUNT];
