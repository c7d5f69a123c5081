/* Finds things by the id that the game has given them, in constant time. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The first member of what the table holds, which stays the caller's. */
struct id_link {
    int64_t id;
    struct id_link *next;
};

/* All zeros is an empty table. */
struct id_table {
    struct id_link **buckets;
    unsigned bits; /* of a bucket's index */
    size_t count;
};

void *id_table_find(const struct id_table *table, int64_t id);

/* Makes room for one id_table_add(). Returns false without memory. */
bool id_table_reserve(struct id_table *table);
void id_table_add(struct id_table *table, struct id_link *link);
void id_table_remove(struct id_table *table, const struct id_link *link);

void id_table_finish(struct id_table *table);
