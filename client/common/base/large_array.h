/*
 * Growing arrays that the loop owns, and that a client can make megabytes long. Once it is large,
 * such an array has pages of its own, so growing it neither copies nor clears anything. An array on
 * the heap would hold the loop for milliseconds each time that it doubled.
 */
#pragma once

#include <stddef.h>

/* Works as array_reserve() does. Plain free() will not do for the result. */
void *large_array_reserve(void *items, size_t *capacity, size_t count, size_t item_size)
    __attribute__((returns_nonnull));

/* Accepts NULL, with a capacity of 0. */
void large_array_free(void *items, size_t capacity, size_t item_size);
