/* Makes the JSON object for one game, as installed_games.h describes it. The caller owns it. */
#pragma once

#include <jansson.h>

/*
 * Returns a game without match keys. The name and the icon need not be UTF-8; the icon may be NULL.
 */
json_t *found_game_create(const char *name, const char *source, const char *icon);

/* Does nothing for a value that JSON cannot hold. */
void found_game_set_match(json_t *game, const char *key, const char *value);

/*
 * Returns the game that a file is, or a program on the PATH. Returns NULL if there is no such file,
 * or if it is a folder.
 */
json_t *found_game_of_program(const char *path);
