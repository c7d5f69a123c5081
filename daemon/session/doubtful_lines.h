/*
 * Finds the lines of a player's files that are well formed but probably not what the user meant. A
 * running game puts warnings about them into the log.
 */
#pragma once

#include "player_config.h"

/* Warns of names that the game lacks and that look like typos, and of options without an effect. */
void doubtful_lines_warn(const struct player_config *config, const struct script_settings *settings,
                         struct problems *problems);
