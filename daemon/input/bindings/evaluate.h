/* Works out the value of one action from the inputs that are bound to it. */
#pragma once

#include "program.h"

/* It also notes when the action needs another step. It does not write the action's path. */
void evaluate_action(struct bindings *bindings, struct bound_action *action);
