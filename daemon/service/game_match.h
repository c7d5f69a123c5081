/*
 * Decides whether a window is a listed game's. That settles where keys are typed, so only what a
 * program is counts, and nothing that it may have inherited from a game which opened it.
 */
#pragma once

#include "game_list.h"
#include "window_program.h"

bool game_matches_program(const struct listed_game *game, const struct window_program *program);

/* This is for a desktop that gives a window's app id in place of its process. */
bool game_matches_app_id(const struct listed_game *game, const char *app_id);
