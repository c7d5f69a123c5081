/* The sheets that add a game: which one, its starting point, and what is left to do. */
#pragma once

#include "data.h"

/* Handlers. The second adds the profile for all other windows. */
void add_game(const json_t *data, const json_t *value);
void add_desktop(const json_t *data, const json_t *value);

/* Fills a page that has no game to show with these words and the button "Add a game". */
void show_invitation_to_add(const char *title, const char *text);
