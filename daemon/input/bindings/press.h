/* Says what one binding gives to its action in this step. Call one of these once for each. */
#pragma once

#include "program.h"

/* Follows the binding as a button, and returns true if it presses the action. */
bool press_follow(struct bindings *bindings, struct group *group, struct binding *binding);

/* For an action that gives an amount. Returns false if the binding gives nothing. */
bool press_read_position(struct bindings *bindings, struct group *group, struct binding *binding,
                         double out_position[2]);
