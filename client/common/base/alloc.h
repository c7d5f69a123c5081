/*
 * Allocation and growing arrays, for our own programs. Every size that a client chooses has a
 * limit, so running out of memory is the machine's trouble and ends the process: none of these
 * returns NULL.
 */
#pragma once

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

void *alloc_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));

/* Not zeroed. The size is a multiple of the alignment. */
void *alloc_aligned(size_t alignment, size_t size) __attribute__((returns_nonnull));

/* Copies a text; NULL becomes the empty one. */
char *alloc_text(const char *text) __attribute__((returns_nonnull));
char *alloc_format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

/* Gives freed memory back to the system. It can take milliseconds, so it is for a job. */
void alloc_trim(void);

/* As open_memstream(). The text is complete once the stream is closed, and the caller frees it. */
FILE *alloc_stream(char **out_text, size_t *out_size) __attribute__((returns_nonnull));

/* Returns the array with room for `count` items, moved if it had to grow. New room is zeroed. */
void *array_reserve(void *items, size_t *capacity, size_t count, size_t item_size)
    __attribute__((returns_nonnull));

/* Removes an item and lowers the count. The others keep their order. */
void array_remove(void *items, size_t *count, size_t index, size_t item_size);
