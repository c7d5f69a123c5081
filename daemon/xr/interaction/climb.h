/* A hand that holds a node with the role `climb` stays where it took hold, and the player moves. */
#pragma once

#include "interactor.h"

/*
 * Pulls the player after the hand that took hold last. It comes before the hands let go and take,
 * so that a player who changes hands within one step never falls. Returns true if the origin may
 * have moved.
 */
bool climb_step(struct avatar *avatar);

/* True if the last hand has let go, which the next step has yet to act on. */
bool climb_is_over(const struct avatar *avatar);

/* Takes every hand off what it climbs. */
void climb_stop(struct avatar *avatar);
