/* Telling the user which lines a command has taken out of their files, and how to get them back. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* Each prints the lines or the file that a change has taken away. False if there are none. */
bool print_removed(const json_t *result);
bool print_replaced(const json_t *result); /* for a command that has said what it saved */
