/*
 * One stick usually serves both an interactor and locomotion. The interactor has it while its ray
 * holds something or is on a panel. It changes sides only at rest, so a walk goes on when the ray
 * crosses a panel, and a scroll does not end in a teleport.
 */
#pragma once

#include "interactor.h"

/* Call once the interactor has its target for this step. */
void stick_follow(struct interactor *interactor);

/* Whether the interactor has the stick, and that is pushed. */
bool stick_is_busy(const struct interactor *interactor);

bool stick_scrolls(const struct interactor *interactor);
