/* Tells from the chosen game's bindings and settings what the gyro does there, and changes that. */
#pragma once

#include "data.h"

/* Returns the lines for all actions that the gyro could turn. */
json_t *gyro_targets(void);

/* Returns the one that it turns, or else the likeliest; NULL if the game has none. */
const json_t *gyro_target(void);

/* Returns "off", "aiming" or "on", as it acts. That is not always what the setting says. */
const char *gyro_state(void);

/* Returns the input, such as "flick_right", that flicks the target; or NULL. */
const char *gyro_flick_stick(void);

/* Handlers, for a state, a target, and "yes" or "no". */
void gyro_set_state(const json_t *unused, const json_t *state);
void gyro_set_target(const json_t *unused, const json_t *target);
void gyro_set_flick_stick(const json_t *unused, const json_t *on);
