/*
 * Decides which player's value each light or force of a device shows, and sends what has changed.
 * The latest session with focus comes first, and in it the first player.
 */
#pragma once

#include "service_state.h"

void service_update_outputs(struct service *service, nanoseconds now);
