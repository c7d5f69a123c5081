/* A player's two hands as they close in a grasp, and what that tells the game and the motors. */
#pragma once

#include "xr_state.h"

/*
 * Call when the script has started, and when an interactor may have changed hands. A player without
 * hands or grasp actions has no `grasping` until asked for one, and pays for none.
 */
void grasping_follow_rig(struct xr_player *xr);

/* Takes the `grasping` away again. */
void grasping_finish(struct xr_player *xr);

/* For a path_provider: /grasp, and whatever lies above or below it. */
path_id grasping_provide(struct xr_player *xr, const char *name);

/* Takes the grasps that are on offer. With `quietly`, no event tells of another current one. */
void grasping_offer(struct xr_player *xr, struct grasp_library *library, bool quietly);

/* Call when the player's wiring has been replaced. */
void grasping_follow_settings(struct xr_player *xr, const struct wiring *old);

/* Adds the settings that name a grasp which is not on offer. */
void grasping_check_settings(const struct xr_player *xr, struct problems *problems);

/* Takes over the offer and the choices, from a player that is about to retire. */
void grasping_inherit(struct xr_player *xr, const struct xr_player *old);

/* It takes effect in the next step in which the hand has let go. */
bool grasping_select(struct xr_player *xr, int side, const char *name, struct failure *failure);

/* These three take a player that has a `grasping`. The second follows the step's changes. */
void grasping_step(struct xr_player *xr);
void grasping_emit(struct xr_player *xr);
bool grasping_needs_ticks(const struct xr_player *xr);
