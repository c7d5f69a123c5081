/* Tells which outputs the chosen game gets, and describes those that go down together. */
#pragma once

#include "data.h"
#include "output_names.h"

/* True if the chosen game is played through virtual devices. */
bool game_has_outputs(void);

/* False for what the game does not get: unbound keys, and a pad that nothing works. */
bool action_is_in_use(const char *name);

/* Returns the items of the game's "actions" that are in use. */
json_t *actions_in_use(void);

/* Takes the keys of lines, and returns a text such as "Ctrl + C" or "Pad A". */
const char *describe_outputs(const json_t *keys);
