/*
 * The few functions of POSIX that we use and MinGW lacks. A build for Windows includes this header
 * before every file.
 */
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static inline char *strndup(const char *text, size_t most)
{
    size_t length = strnlen(text, most);
    char *copy = calloc(length + 1, 1);
    if (copy)
        memcpy(copy, text, length);
    return copy;
}

static inline char *stpcpy(char *to, const char *from)
{
    size_t length = strlen(from);
    memcpy(to, from, length + 1);
    return to + length;
}

static inline char *strsep(char **rest, const char *separators)
{
    char *item = *rest;
    if (!item)
        return NULL;
    *rest = strpbrk(item, separators);
    if (*rest)
        *(*rest)++ = '\0';
    return item;
}

static inline void *reallocarray(void *items, size_t count, size_t size)
{
    if (size > 0 && count > SIZE_MAX / size)
        return NULL;
    return realloc(items, count * size);
}
