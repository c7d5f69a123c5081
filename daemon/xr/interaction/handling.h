/*
 * Connects a selection to a control: chooses the point of the hand or ray that operates the
 * control, and passes that point's movement on to the grip.
 */
#pragma once

#include "interactor.h"

/* Call when the interactor has selected the target. If that is part of a control, it takes hold. */
void handling_begin(const struct avatar *avatar, struct interactor *interactor,
                    const struct target *target);

/* Returns false if the control has gone, the hand has left it behind, or the player has leapt. */
bool handling_follow(const struct avatar *avatar, struct interactor *interactor);

/* Lets the stick move a control that a ray holds. */
void handling_steer(const struct avatar *avatar, const struct interactor *interactor);
