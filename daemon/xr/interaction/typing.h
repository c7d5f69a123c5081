/* An interactor's presses on the XR keyboard. */
#pragma once

#include "interactor.h"

/* Presses the target's key, and types what that stands for. */
void typing_press(struct avatar *avatar, struct interactor *interactor,
                  const struct target *target);

/* Releases the pressed key once the button or the tip has let go of it. */
void typing_follow(const struct avatar *avatar, struct interactor *interactor);

/* For a keyboard that has gone. */
void typing_forget(struct interactor *interactor);
