/* Prints JSON results as tables with aligned columns. */
#pragma once

#include <jansson.h>

/*
 * Prints a list of objects, with a column for each key that any of them has something in. The keys
 * end with NULL.
 */
void print_table(const json_t *rows, const char *const *keys);
