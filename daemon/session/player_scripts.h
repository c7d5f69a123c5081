/* The part of a player's step that runs Lua, and tells the game what came of that. */
#pragma once

#include "player.h"

/* What a poll leaves to be told once the step's changes have been published. */
struct script_outcome {
    bool has_failed;
    struct script_error error;
};

/* If the script fails, the actions get the values of their bindings. */
void player_scripts_poll(struct player *player, double dt, struct script_outcome *out_outcome);

/* Sends what was printed, and drops a script that has failed. */
void player_scripts_end_step(struct player *player, const struct script_outcome *outcome);

bool player_scripts_need_ticks(const struct player *player);

/* Sends what the script has printed, also if it could not start. */
void player_emit_prints(struct player *player);
