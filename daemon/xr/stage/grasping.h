/*
 * Gives a player two hands that close in the grasp which it has chosen for each. It tells the game
 * when a hand changes to another grasp, and drives the motors as the hands close.
 */
#pragma once

#include "xr_state.h"

/*
 * Call when the script has started, and when an interactor may have changed hands. A player without
 * hands or grasp actions has no `grasping` until asked for one, and pays for none.
 */
void grasping_follow_avatar(struct xr_player *xr);

/* Takes the `grasping` away again. */
void grasping_finish(struct xr_player *xr);

/* Adds the paths under /grasp when one of them, or the root, is asked for. */
path_id grasping_provide(struct xr_player *xr, const char *name);

/* Takes the grasps that are on offer. With `quietly`, no event says that a grasp has changed. */
void grasping_offer(struct xr_player *xr, struct grasp_library *library, bool quietly);

/* Call when the player has been rebound. */
void grasping_follow_settings(struct xr_player *xr, const struct player_config *old);

/* Adds the settings that name a grasp which is not on offer. */
void grasping_check_settings(const struct xr_player *xr, struct problems *problems);

/* Takes over the offer and the choices, from a player that is about to retire. */
void grasping_inherit(struct xr_player *xr, const struct xr_player *old);

/* Fails for a grasp that is not on offer. It takes effect once the hand has let go. */
bool grasping_select(struct xr_player *xr, int side, const char *name, struct failure *failure);

/* These three take a player that has a `grasping`. The second follows the step's changes. */
void grasping_step(struct xr_player *xr);
void grasping_emit(struct xr_player *xr);
bool grasping_needs_ticks(const struct xr_player *xr);
