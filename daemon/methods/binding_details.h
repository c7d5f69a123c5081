/* Writes what follows from the lines of a view: which of them clash, and which options hold. */
#pragma once

#include "binding_view.h"
#include "writer.h"

/* The member "action", such as "move.up". */
void write_action_key(struct writer *result, const struct action *action, enum part part);

/* An item for each other line that clashes with this one. */
void write_each_conflict(struct writer *result, const struct binding_view *view, const char *app,
                         const struct action *action, const struct bound_line *line);

/* The members "conflicts" and "options". */
void write_line_conflicts(struct writer *result, const struct binding_view *view,
                          const struct action *action, const struct bound_line *line);
void write_options(struct writer *result, struct binding_view *view);
