/* Works out an action that gives an amount along one axis or two: an axis, a stick or a delta. */
#pragma once

#include "program.h"

void motion_action_evaluate(struct bindings *bindings, struct bound_action *action);
