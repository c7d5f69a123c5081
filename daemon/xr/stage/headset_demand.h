/*
 * Says whether a player has a use for a headset. The service asks for one only then, since asking
 * can start the headset's runtime.
 */
#pragma once

#include "xr_state.h"

bool player_wants_headset(const struct xr_player *xr);
