/*
 * A hash table of fixed size that keeps a number and an expiry time for each viewer, such as a
 * vote. However many viewers there are, it takes the same memory: a new one pushes out an old one.
 */
#pragma once

#include <stddef.h>

#include "nanoseconds.h"

enum {
    VIEWER_ROWS = 4096,
    VIEWERS_IN_ROW = 8,
};

struct viewer_entry {
    uint32_t key;
    int32_t value;
    nanoseconds until; /* from then on it means nothing */
};

/* All zeros is an empty table. */
struct viewer_table {
    struct viewer_entry rows[VIEWER_ROWS][VIEWERS_IN_ROW];
};

/* With a seed that viewers cannot know, they cannot choose names that push each other out. */
uint64_t viewer_hash(uint64_t seed, const char *sender);

/*
 * Returns the viewer's entry. A new one is zeros, and takes the place of the one that ends first.
 */
struct viewer_entry *viewer_table_get(struct viewer_table *table, uint64_t hash);

struct viewer_sum {
    int count;
    int sum;
    nanoseconds until; /* the first of them ends; NEVER if there are none */
};

/* Adds up the entries that still last. */
struct viewer_sum viewer_table_sum(const struct viewer_table *table, nanoseconds now);
