/*
 * Changes the lines of the chosen game, and asks the user about conflicts. A line's "chord" is the
 * one to replace or remove; without it, one is added.
 */
#pragma once

#include "lines.h"

/* Saves a chord as it is written. */
void rebind_to(const json_t *line, const char *chord);

/* Handlers. A new input is pressed in the same way as the one that it replaces. */
void rebind_by_pressing(const json_t *line, const json_t *unused);
void rebind_from_list(const json_t *line, const json_t *unused);
void rebind_together(const json_t *line, const json_t *unused);
void rebind_remove(const json_t *line, const json_t *unused);

/* Returns the lines of the game's own file that belong to the line's action; for NULL, all. */
json_t *changed_lines(const json_t *line);

/* Takes those away. */
void rebind_reset(const json_t *line, const json_t *unused);
