/* Small helpers for texts, which both tools use. */
#pragma once

#include <stdbool.h>

/* Returns a text for the caller to free. */
char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

/* Returns the text, or the fallback if the text is NULL. */
static inline const char *text_or(const char *text, const char *fallback)
{
    return text ? text : fallback;
}

/* Returns the text, or the fallback if the text is "". */
static inline const char *nonempty_or(const char *text, const char *fallback)
{
    return *text ? text : fallback;
}

bool starts_with(const char *text, const char *start);

/* For the endings of file names, so it ignores the case of letters. */
bool ends_with(const char *text, const char *end);
