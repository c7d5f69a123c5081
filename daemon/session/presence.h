/* A player's place in the scene: its rig, and what that tells the game and the motors. */
#pragma once

#include "player.h"
#include "rig.h"

/* A player has no rig until its script or its game asks for one, and so pays for none. */
struct rig *presence_rig(struct player *player);

/* For a path_provider: /origin and /keyboard. */
path_id presence_provide(struct player *player, const char *name);

/* Follows the script's startup. */
bool presence_start(struct player *player, struct failure *failure);

/* Sends the events of the step whose changes have just been published. */
void presence_emit(struct player *player);

/* Plays a pattern on a hand of the player that `data` is. */
void presence_pulse(void *data, enum hand_choice hand, const char *pattern);
