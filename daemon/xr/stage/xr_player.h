/* XR's part in the life and in the step of a player. These are hooks that stage.h describes. */
#pragma once

#include "xr_state.h"

void xr_player_init(struct player *player);
bool xr_player_start(struct player *player, struct failure *failure);
void xr_player_finish(struct player *player);
path_id xr_player_provide(struct player *player, const char *name);

void xr_player_before_bindings(struct player *player);
void xr_player_after_actions(struct player *player, double dt);
void xr_player_before_publishing(struct player *player);
void xr_player_after_publishing(struct player *player);
bool xr_player_write_inputs(struct player *player);
void xr_player_step_alone(struct player *player);

void xr_player_follow_device(struct player *player, const struct device *device);
bool xr_player_follow_rest(struct player *player);
void xr_player_follow_config(struct player *player, const struct player_config *old);
void xr_player_check_settings(const struct player *player, struct problems *problems);
bool xr_player_needs_ticks(const struct player *player);

void xr_player_begin_takeover(struct player *player, struct player *old);
void xr_player_end_takeover(struct player *player, struct player *old);
