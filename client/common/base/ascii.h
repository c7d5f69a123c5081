/*
 * Character classes, letter case and comparisons that know only ASCII, whatever the locale. Those
 * of <ctype.h> and <strings.h> follow the locale, which a game may set: in a Turkish one, "I" is
 * not the capital of "i". Bytes outside ASCII are in no class and have no case.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline bool ascii_is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static inline bool ascii_is_hex_digit(int c)
{
    return ascii_is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}

static inline bool ascii_is_lower(int c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool ascii_is_upper(int c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool ascii_is_alpha(int c)
{
    return ascii_is_lower(c) || ascii_is_upper(c);
}

static inline bool ascii_is_alnum(int c)
{
    return ascii_is_alpha(c) || ascii_is_digit(c);
}

/* True for a space, and for \t, \n, \v, \f and \r. */
static inline bool ascii_is_space(int c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline char ascii_to_lower(char c)
{
    if (ascii_is_upper(c))
        return (char)(c - 'A' + 'a');
    return c;
}

static inline char ascii_to_upper(char c)
{
    if (ascii_is_lower(c))
        return (char)(c - 'a' + 'A');
    return c;
}

/* Puts a whole text into lower case, in place. */
static inline void ascii_make_lower(char *text)
{
    for (; *text; text++)
        *text = ascii_to_lower(*text);
}

/* As strncasecmp(). */
static inline int ascii_case_compare(const char *a, const char *b, size_t limit)
{
    for (size_t i = 0; i < limit; i++) {
        int order = (unsigned char)ascii_to_lower(a[i]) - (unsigned char)ascii_to_lower(b[i]);
        if (order != 0 || !a[i])
            return order;
    }
    return 0;
}

/* These three ignore letter case. */

static inline bool ascii_case_equal(const char *a, const char *b)
{
    return ascii_case_compare(a, b, SIZE_MAX) == 0;
}

static inline bool ascii_case_starts_with(const char *text, const char *start)
{
    return ascii_case_compare(text, start, strlen(start)) == 0;
}

/* Returns where `part` first occurs in `text`, or NULL. */
static inline const char *ascii_case_find(const char *text, const char *part)
{
    size_t length = strlen(part);
    for (; ascii_case_compare(text, part, length) != 0; text++) {
        if (!*text)
            return NULL;
    }
    return text;
}
