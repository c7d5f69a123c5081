/* Connects a player's avatar to the rest of the player: its paths, its events and its motors. */
#pragma once

#include "avatar.h"
#include "xr_state.h"

/* Returns the player's avatar, which is made when it is first asked for. */
struct avatar *player_avatar(struct xr_player *xr);

/* Sends the events of the step whose changes have just been published. */
void player_avatar_emit(struct xr_player *xr);

/* Plays a pattern on one of the player's hands. A pattern that the user has removed is silent. */
void player_avatar_pulse(struct xr_player *xr, enum hand_choice hand, const char *pattern);
