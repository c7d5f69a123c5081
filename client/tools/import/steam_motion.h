/* Translates what a Steam group does with the movement of a stick, trigger, touchpad or gyro. */
#pragma once

#include "steam_state.h"

/* Returns false if the group's style has no equivalent on its source. */
bool steam_translate_motion(const struct group *group, const char *style);
