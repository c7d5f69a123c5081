/*
 * What a game that is played through virtual devices can get: the inputs of a pad, keys and the
 * mouse. An output is the key of such an action's line, as in "keyboard/space" or
 * "mouse/scroll.up".
 */
#pragma once

#include "data.h"

#define OUTPUT_POINTER "mouse/relative_move"
#define OUTPUT_WHEEL "mouse/scroll"

/* True if the chosen game is played through virtual devices. */
bool game_has_outputs(void);

/* Returns "keyboard", "mouse" or "gamepad"; or NULL for a key that is no output. */
const char *output_class(const char *key);

/* False for the outputs that the chosen game does not get: unbound keys, and a pad that nothing
 * works. */
bool action_is_in_use(const char *name);

/* Returns the items of the game's "actions" that are in use. */
json_t *actions_in_use(void);

/* For a whole action of the keyboard or the mouse: "Space", "Key A" or "Pointer". */
const char *output_title(const char *name);

/* Describes the keys of lines that go down together, such as "Ctrl + C" or "Pad A". */
const char *describe_outputs(const json_t *keys);
