/*
 * Compares the names and values of custom properties. People type these by hand, so letter case and
 * spaces around them do not count.
 */
#pragma once

#include <jansson.h>
#include <stdbool.h>

struct text {
    const char *start;
    size_t length;
};

struct text text_trimmed(const char *start, size_t length);

/* Returns an empty text for a value that is no string. */
struct text text_of(const json_t *value);

bool text_starts_with(struct text text, const char *prefix);
bool text_is(struct text text, const char *prefix, const char *rest);

/* Returns the index of the choice, or of the NULL that ends them. */
int text_choose(const json_t *value, const char *const *choices);
