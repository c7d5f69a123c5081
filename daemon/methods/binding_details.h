/* Writes the parts of a result that describe one binding: its line, conflicts and options. */
#pragma once

#include "binding_view.h"
#include "writer.h"

/*
 * Writes "class", "action" and "inputs" as binding.set takes them, and perhaps "mode". Without a
 * chord, the inputs are those of the whole line.
 */
void write_line(struct writer *result, const struct binding_table *table,
                const struct table_place *place);

/* These two write the items of a list. */
void write_each_slot(struct writer *result, const struct chord_list *chords,
                     const struct device_class *device_class);
void write_each_conflict(struct writer *result, const struct binding_view *view,
                         const struct action *action, const struct bound_line *line, size_t most);

/* Writes the list "options". */
void write_options(struct writer *result, struct binding_view *view);

/* Writes the list "steps" for a line of [macros], also one that this game cannot run. */
void write_macro_steps(struct writer *result, const char *text);
