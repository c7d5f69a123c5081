/*
 * The places where installed games are found. Each adds games as installed_games.h describes them.
 */
#pragma once

#include <jansson.h>

/* Each of these games also has its number as "steam_id". */
void steam_games_add(json_t *games);

/* It leaves out Steam's shortcuts to games that are in the list already. */
void desktop_games_add(json_t *games);
