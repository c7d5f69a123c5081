/* Vibrates devices briefly, so that the user can find a device or try a strength. */
#pragma once

#include "data.h"

/* Shakes those of the devices that have motors, as strongly as the scope's profile has it. */
void rumble(const json_t *devices, const json_t *scope);
