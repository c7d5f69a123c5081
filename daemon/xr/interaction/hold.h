/* A selection from its enter to its exit, whatever kind of node it is of. */
#pragma once

#include "interactor.h"

enum hold_status {
    HOLD_LASTS,
    HOLD_RELEASED, /* the player has let go */
    HOLD_BROKEN,   /* anything else has ended it, so nothing is thrown, clicked or caught */
};

/* Selects the target. The button is BUTTON_NONE for a poke or a dwell. */
void hold_begin(struct avatar *avatar, struct interactor *interactor, const struct target *target,
                enum button button);

/* Follows the hand to where it is now. The caller ends a hold that does not last. */
enum hold_status hold_follow(const struct avatar *avatar, struct interactor *interactor);

/* Lets the stick work what a ray holds. */
void hold_steer(const struct avatar *avatar, struct interactor *interactor);

void hold_end(struct avatar *avatar, struct interactor *interactor, enum hold_status status);

/* Sets the interactor's target to the point where the node is held, with a line to it. */
void hold_describe(const struct avatar *avatar, struct interactor *interactor);

/* True if time alone can change something. */
bool hold_needs_ticks(const struct interactor *interactor);
