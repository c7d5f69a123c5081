/*
 * While the scene is lent to a job, a player's avatar cannot run. Its inputs and actions are noted
 * meanwhile, so that it can go through them afterwards and loses no press.
 */
#pragma once

#include "xr_state.h"

/* Call before the tree's step ends. */
void missed_steps_note(struct xr_player *xr);

/* Runs the avatar and the grasps through them, and forgets them. It publishes nothing. */
void missed_steps_make_up(struct xr_player *xr);

void missed_steps_finish(struct missed_steps *missed);
