/*
 * Allocation and growing arrays, for our own programs. Every size that a client chooses has a
 * limit, so running out of memory is the machine's trouble and ends the process: none of these
 * returns NULL. Inside a game it ends only the core; see daemon/embedded/guard.h.
 */
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

void *alloc_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));

/* Not zeroed. The size is a multiple of the alignment. Plain free() will not do for it. */
void *alloc_aligned(size_t alignment, size_t size) __attribute__((returns_nonnull));
void alloc_free_aligned(void *memory);

/* Copies a text; NULL becomes the empty one. */
char *alloc_text(const char *text) __attribute__((returns_nonnull));
char *alloc_format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
char *alloc_vformat(const char *format, va_list arguments)
    __attribute__((format(printf, 1, 0), returns_nonnull));

/* Gives freed memory back to the system. It can take milliseconds, so it is for a job. */
void alloc_trim(void);

/* Returns the array with room for `count` items, moved if it had to grow. New room is zeroed. */
void *array_reserve(void *items, size_t *capacity, size_t count, size_t item_size)
    __attribute__((returns_nonnull));

/* The same, but it leaves the new room as it is. For megabytes, that spares milliseconds. */
void *array_reserve_uncleared(void *items, size_t *capacity, size_t count, size_t item_size)
    __attribute__((returns_nonnull));

/* Removes an item and lowers the count. The others keep their order. */
void array_remove(void *items, size_t *count, size_t index, size_t item_size);
