/*
 * The gyro and the flick sticks give degrees. This says when a binding of one acts, and what its
 * degrees are to an action: mouse counts for a delta, and a push for a stick or an axis.
 */
#pragma once

#include "program.h"

/* What such bindings add up to, within a group or an action. */
struct turn {
    double degrees[2]; /* of the gyro, in this step */
    double speed[2];   /* of the gyro, in degrees a second */
    double flicked[2]; /* degrees in this step */
};

/* Call this once all bindings are compiled. */
void turn_inputs_compile(struct bindings *bindings);

/* Call this at the end of a step, when the action "aim" has its last value. */
void turn_inputs_follow_aim(struct bindings *bindings);

/* False for a binding of the gyro while a setting, a button or the action "aim" stops that. */
bool turn_is_allowed(const struct bindings *bindings, const struct binding *binding);

/* Adds a binding whose input has read as `position`. */
void turn_add_binding(struct turn *turn, const struct bindings *bindings, const struct group *group,
                      const struct binding *binding, const double position[2]);

/* Adds the turn to an action's value. */
void turn_apply(const struct turn *turn, const struct bindings *bindings,
                struct bound_action *action);
