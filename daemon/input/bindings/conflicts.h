/* Finds the bindings of other actions that the same press would work. */
#pragma once

#include "binding_table.h"

typedef void conflict_callback(void *data, const struct table_place *conflict);

/*
 * Calls back for each other line that shares a press with this line of the action. Two actions can
 * do so only within one set, and a command with any.
 */
void conflicts_find(const struct binding_table *table, const struct action *action,
                    const struct bound_line *line, conflict_callback *found, void *data);
