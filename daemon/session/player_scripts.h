/*
 * The part of a player's step that runs Lua: first the player's own scripts, and then the game's.
 * It tells the game what came of the last.
 */
#pragma once

#include "player.h"

/* What a poll leaves to be told once the step's changes have been published. */
struct script_outcome {
    struct script **failed; /* its place among the game's scripts; NULL if none has failed */
    struct script_error error;
};

/*
 * Starts one of the player's own scripts, as that configuration has it, or returns NULL if there is
 * none. It changes nothing of the player, so a job may call it while the player plays.
 */
struct own_script *player_scripts_start_own(const struct player *player,
                                            const struct player_config *config,
                                            enum own_script_kind kind);

/* Call before the first step of a player that has started. */
void player_scripts_attach_own(struct player *player);

/* Swaps one of the player's own scripts with the given one. Either may be NULL. It runs no step. */
void player_scripts_swap_own(struct player *player, enum own_script_kind kind,
                             struct own_script **own);

/* If one of the game's scripts fails, the actions get the values of their bindings in this step. */
void player_scripts_poll(struct player *player, double dt, struct script_outcome *out_outcome);

/* Sends what was printed, and drops a script that has failed. */
void player_scripts_end_step(struct player *player, const struct script_outcome *outcome);

bool player_scripts_need_ticks(const struct player *player);

/* Wakes those that sleep until the settings change. */
void player_scripts_wake(struct player *player);

/* Sends what the script has printed, also if it could not start. */
void player_emit_prints(struct player *player);
