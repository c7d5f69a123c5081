/*
 * Finds the games that are installed, in desktop entries and in Steam's libraries, and says for
 * each what "game.add" needs. A game is a JSON object with these members:
 *
 *     app      the id that is proposed for it
 *     name     in the user's language, where it has one
 *     source   "steam", "flatpak", "snap", "launcher" or "desktop"
 *     icon     a name in the icon theme, or a path; it may be missing
 *     match    its match keys. There are none if only its window can tell which program it is.
 *     notice   a sentence for the user about that; it may be missing
 *
 * The entries of "window.list" and "game.list" have "name" and "match" too, so the functions below
 * take those as well. The caller owns each result that is not const.
 */
#pragma once

#include "found_game.h"

/* Sorted by name. It reads many files, but starts no program, and any thread may call it. */
json_t *installed_games_list(void);

/* Returns the first of a list that shares a match key and its value with the game, or NULL. */
const json_t *installed_games_find_same(const json_t *list, const json_t *game);

/* Returns the parameters of "game.add", without an id, so that the service picks a free one. */
json_t *installed_game_parameters(const json_t *game);
