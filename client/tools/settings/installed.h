/*
 * The installed games, as installed_games.h describes them. They are looked for on another thread.
 */
#pragma once

#include "data.h"

/* Looks again. Until that is done, the last list stays. */
void installed_refresh(void);

/* Returns NULL until the first search has ended, and starts that. */
const json_t *installed_list(void);

/* Adds the icon of an installed game, a listed one or a window to the view. */
void show_game_icon(const json_t *game, const char *style);
