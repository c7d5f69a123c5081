/* Connects a player's rig to the rest of the player: its paths, its events and its motors. */
#pragma once

#include "rig.h"
#include "xr_state.h"

/* Returns the player's rig, which is made when it is first asked for. */
struct rig *player_rig(struct xr_player *xr);

/* Sends the events of the step whose changes have just been published. */
void player_rig_emit(struct xr_player *xr);

/* Plays a pattern on one of the player's hands. A pattern that the user has removed is silent. */
void player_rig_pulse(struct xr_player *xr, enum hand_choice hand, const char *pattern);
