/* Aiming a teleport, and making it. */
#pragma once

#include "interactor.h"
#include "object.h"

/* Starts and ends the aiming as the button says, and moves the origin at its end. */
void teleport_follow(struct avatar *avatar, struct interactor *interactor);

/* Whether the player may land where the line has hit an object. */
bool teleport_can_land(const struct avatar *avatar, const struct interactor *interactor,
                       const struct object *object, const struct hit *hit);
