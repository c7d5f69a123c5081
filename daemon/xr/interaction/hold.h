/*
 * Follows a selection while it lasts: where the selected node should be, and whether the interactor
 * still has it.
 */
#pragma once

#include "interactor.h"

void hold_begin(const struct avatar *avatar, struct interactor *interactor,
                const struct target *target);

/* Follows the hand to where it is now. Returns false if the hold has to end. */
bool hold_follow(const struct avatar *avatar, struct interactor *interactor);

/* Lets the stick move the node in and out, and rotate it. */
void hold_steer(const struct avatar *avatar, struct interactor *interactor);

/*
 * Sets the interactor's target to the point where the node is held, with a line that leads there.
 */
void hold_describe(const struct avatar *avatar, struct interactor *interactor);
