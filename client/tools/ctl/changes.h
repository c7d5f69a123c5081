/* Telling the user which lines a command has taken out of their files, and how to get them back. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* Each prints the lines or the move that a saving method's result has, and says if there were any.
 */
bool print_removed(const json_t *result);
bool print_replaced(const json_t *result); /* for a command that has said what it saved */
