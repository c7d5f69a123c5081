/* A hash table that finds nodes and meshes by the ids that the game gave them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The first member of what the index holds, which stays the caller's. */
struct id_link {
    int64_t id;
    struct id_link *next;
};

/* All zeros is an empty index. */
struct id_index {
    struct id_link **buckets;
    unsigned bits; /* of a bucket's index */
    size_t count;
};

void *id_index_find(const struct id_index *index, int64_t id);

/* Makes room for one id_index_add(). Returns false without memory. */
bool id_index_reserve(struct id_index *index);
void id_index_add(struct id_index *index, struct id_link *link);
void id_index_remove(struct id_index *index, const struct id_link *link);

void id_index_finish(struct id_index *index);
