/*
 * Changes the bindings of the chosen game, and asks the user about conflicts. A line is a JSON
 * object with a "class" and an "action", such as "move.up". A chord is one input of a line, with
 * its modifiers.
 */
#pragma once

#include "data.h"

/* Returns the item of the game's "bindings" for it, or NULL. */
const json_t *line_binding(const json_t *line);
json_t *line_chords(const json_t *line);
const char *line_title(const json_t *line); /* "Move up" */
const char *line_type(const json_t *line);  /* of what can be bound to it */

/* Handlers. The line's "chord" is the one to replace or remove; without it, one is added. */
void rebind_by_pressing(const json_t *line, const json_t *unused);
void rebind_from_list(const json_t *line, const json_t *unused);
void rebind_remove(const json_t *line, const json_t *unused);

/* Returns the lines of the game's own file that belong to the line's action; for NULL, all. */
json_t *changed_lines(const json_t *line);

/* Takes those away. */
void rebind_reset(const json_t *line, const json_t *unused);
