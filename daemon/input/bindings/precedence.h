/*
 * Decides which of the bindings of an input may have it just now. A mode takes the inputs that it
 * names from the lines outside it, and a chord takes its last input from any shorter chord.
 */
#pragma once

#include "program.h"

/* Call this after a modifier, a mode or an action set has changed. */
void precedence_update(struct bindings *bindings);

/* True if a press that began now would be the binding's. */
bool precedence_allows_press(const struct bindings *bindings, const struct binding *binding);

/* The same for an input that gives an amount. Call it once in each step that changes the input. */
bool precedence_allows_amount(const struct bindings *bindings, struct binding *binding);

/* Returns how much of its input a binding that `passes` is to hand on to the virtual device. */
double precedence_passing_amount(const struct bindings *bindings, const struct binding *binding);
