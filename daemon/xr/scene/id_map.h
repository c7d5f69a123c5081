/* A hash table from ids to pointers. Zeroed, it is empty. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct id_slot {
    int64_t id;
    void *value; /* NULL if the slot is free */
};

struct id_shard {
    struct id_slot *slots;
    size_t capacity; /* a power of two */
    size_t count;
};

enum {
    ID_SHARDS = 32
};

/*
 * The map is split into shards that grow one by one, since one large rehash would stall the loop.
 */
struct id_map {
    struct id_shard shards[ID_SHARDS];
    size_t count;
};

struct free_batch;

/* Calls `discard`, which may be NULL, with each value and the batch. */
void id_map_finish(struct id_map *map, void (*discard)(void *value, struct free_batch *batch),
                   struct free_batch *batch);

/* Returns NULL for an id that is not there. */
void *id_map_get(const struct id_map *map, int64_t id);

/* Gives all ids, in no order. The array must have room for the map's count. */
void id_map_list(const struct id_map *map, int64_t *out_ids);

/* The id must not be there yet, and the value must not be NULL. */
void id_map_add(struct id_map *map, int64_t id, void *value);

/* The id must be there. */
void id_map_remove(struct id_map *map, int64_t id);
