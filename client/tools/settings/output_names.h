/*
 * Names what a game that is played through virtual devices can get. An output is the key of a line
 * for such an action, as in "keyboard/space" or "mouse/scroll.up".
 */
#pragma once

#define OUTPUT_POINTER "mouse/relative_move"
#define OUTPUT_WHEEL "mouse/scroll"

/* Returns "keyboard", "mouse" or "gamepad"; or NULL for a key that is no output. */
const char *output_class(const char *key);

/* The same for a key that is known to be an output, without a search among the game's actions. */
const char *output_class_by_name(const char *name);

/* For a whole action of the keyboard or the mouse: "Space", "A key" or "Pointer". */
const char *output_title(const char *name);
