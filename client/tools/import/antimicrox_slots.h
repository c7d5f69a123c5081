/*
 * Translates what one button of an AntiMicroX profile does. AntiMicroX calls each direction of a
 * stick a button too. A button has a row of slots: keys, and marks such as "hold" between them.
 */
#pragma once

#include "antimicrox_profile.h"

enum {
    MAX_BUTTON_INPUTS = 3,
};

struct button {
    struct profile *profile;
    struct node *node;
    int set;
    struct press presses[MAX_BUTTON_INPUTS]; /* each of them works it */
    size_t press_count;
    double dead_zone; /* these two are for an axis */
    double outer_zone;
};

void antimicrox_translate_button(const struct button *button);
