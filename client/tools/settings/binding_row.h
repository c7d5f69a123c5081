/* A row of a card that shows what one line is bound to, and the menu of that row. */
#pragma once

#include "lines.h"

/* Between these two, the caller can add controls of its own. */
void begin_binding_row(const json_t *line);
void end_binding_row(const json_t *line);

void show_binding_row(const json_t *line);

/* Adds the row of an item of the game's "actions", and those of its parts that are in use. */
void show_action_rows(const json_t *action, const char *section);
