/*
 * Expands a row of the table of inputs, or of outputs, into the names that it stands for.
 * input_table.h describes the lists of a row.
 */
#pragma once

typedef void name_visitor(void *data, const char *name);

/* Gives every name that the lists stand for, in order. They end with NULL. */
void row_names_visit(const char *const *lists, name_visitor *visit, void *data);
