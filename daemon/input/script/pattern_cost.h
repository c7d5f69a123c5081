/*
 * Lua matches patterns by backtracking, in C, where nothing can stop it. This counts beforehand the
 * ways in which each item of a pattern can be reached at each position, which bounds its steps.
 */
#pragma once

#include <stddef.h>

/* Returns the most steps that matching can take, or else some number above `limit`. */
double pattern_cost(const char *subject, size_t length, const char *pattern, size_t pattern_length,
                    double limit);
