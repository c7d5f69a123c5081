/* Follows the point at which a ray, a hand or a tip is on a node that stays where it is. */
#pragma once

#include "hold.h"

/* Moves the hold's anchor over its node, and notices when that becomes a drag. */
void surface_follow(const struct avatar *avatar, struct interactor *interactor);

/* Says whether the tip is still in what it has poked, has come out of its front, or has left it. */
enum hold_status surface_judge_poke(const struct avatar *avatar,
                                    const struct interactor *interactor);
