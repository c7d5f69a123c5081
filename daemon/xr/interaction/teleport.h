/* Aiming a teleport, and making it. */
#pragma once

#include "interactor.h"
#include "object.h"

/* Starts and ends the aiming as the button says, and moves the origin at its end. */
void teleport_follow(struct avatar *avatar, struct interactor *interactor);

/*
 * Whether the player may land for a line that has hit this object. If so, it gives the point on the
 * ground where they would stand, and the way that they would face.
 */
bool teleport_find_landing(const struct avatar *avatar, const struct interactor *interactor,
                           const struct object *object, const struct hit *hit,
                           struct landing *out_landing);
