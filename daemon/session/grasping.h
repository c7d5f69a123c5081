/* A player's two hands as they close: their stage, and what that tells the game and the motors. */
#pragma once

#include "player.h"

/*
 * Call when the script has started, and when an interactor may have changed hands. A player without
 * hands or grasp actions has no stage until asked for one, and pays for none.
 */
void grasping_follow_rig(struct player *player);

/* Takes the stage away again. */
void grasping_finish(struct player *player);

/* For a path_provider: /grasp, and whatever lies above or below it. */
path_id grasping_provide(struct player *player, const char *name);

/* Takes the grasps that are on offer. With `quietly`, no event tells of another current one. */
void grasping_offer(struct player *player, struct grasp_library *library, bool quietly);

/* Call when the player's wiring has been replaced. */
void grasping_follow_settings(struct player *player, const struct wiring *old);

/* Adds the settings that name a grasp which is not on offer. */
void grasping_check_settings(const struct player *player, struct problems *problems);

/* Takes over the offer and the choices, from a player that is about to retire. */
void grasping_inherit(struct player *player, const struct player *old);

/* It takes effect in the next step in which the hand has let go. */
bool grasping_select(struct player *player, int side, const char *name, struct failure *failure);

/* These three take a player that has the stage. The second follows the step's changes. */
void grasping_step(struct player *player);
void grasping_emit(struct player *player);
bool grasping_needs_ticks(const struct player *player);
