/* Reads the times that stand among the words of a binding or a macro, as in "x hold 1.5". */
#pragma once

#include <stddef.h>

#include "failure.h"

#define SHORTEST_TIME 0.01
#define LONGEST_TIME 60

/*
 * Commas part the items of such a line, so this gives a point to each time that has a decimal
 * comma. With `has_digit_keys`, it fails for "hold 1,5", which could also end in the key 5.
 */
bool time_text_replace_commas(char *line, bool has_digit_keys, struct failure *failure);

/* True if the word is meant as a number, be it a good one or not. */
bool time_text_is_number(const char *word);

/* The word needs no terminator. Fails unless it is a number of seconds within the limits. */
bool time_text_parse(const char *word, size_t length, double *out_seconds, struct failure *failure);
