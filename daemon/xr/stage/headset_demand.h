/* Whether a player wants a headset. Asking for one can start its runtime, so nothing else does. */
#pragma once

#include "xr_state.h"

bool player_wants_headset(const struct xr_player *xr);
