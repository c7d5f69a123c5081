/* Guesses where a player's torso is from their head, for holsters and whatever else they wear. */
#pragma once

#include "pose.h"

/*
 * Returns the upright pose at the neck. It turns only when the head has turned far from it, so that
 * a player can look at their own belt. All three poses are in the tracking space.
 */
struct pose torso_follow(struct pose torso, struct pose head);
