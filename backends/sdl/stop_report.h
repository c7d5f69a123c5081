/*
 * Makes the HID report that stops the motors of each family of pads. interactd-brake needs these,
 * since SDL can send them only from the daemon's own process.
 */
#pragma once

#include <SDL.h>
#include <stdbool.h>

#include "brake_request.h"

/* Its size is 0 for a pad whose report we do not know. It leaves the lights as they are. */
struct stop_report stop_report_make(SDL_GameControllerType type, bool is_bluetooth);
