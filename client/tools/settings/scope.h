/* What the pages that edit bindings share: the choice of a player and a game, and its actions. */
#pragma once

#include "data.h"

/* Adds the choosers of the player and the game to the view. */
void show_scope(void);

/* Returns the actions to show. If there are very many, it adds a chooser for which of them. */
json_t *page_of_actions(const json_t *actions);

/* Returns an action of the chosen game, or NULL. As in a file, letter case does not count. */
const json_t *game_action(const char *name);
