/* Works out the value of one action from the inputs that are bound to it. */
#pragma once

#include "program.h"

/* Works out which chords have their modifiers down, and what they take from plainer bindings. */
void evaluate_claims(struct bindings *bindings);

/* Works out an action's value, and whether it is moving. */
void evaluate_action(struct bindings *bindings, struct bound_action *action, nanoseconds now,
                     double dt);
