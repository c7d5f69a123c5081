/* A hash table from ids to pointers. Zeroed, it is empty. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct id_slot {
    int64_t id;
    void *value; /* NULL if the slot is free */
};

struct id_table {
    struct id_slot *slots;
    size_t capacity; /* a power of two */
    size_t count;
};

enum {
    ID_TABLES = 32
};

/* Each table grows by itself, since rehashing them all at once would hold the loop. */
struct id_map {
    struct id_table tables[ID_TABLES];
    size_t count;
};

/* `destroy` may be NULL. */
void id_map_finish(struct id_map *map, void (*destroy)(void *value));

/* Returns NULL for an id that is not there. */
void *id_map_get(const struct id_map *map, int64_t id);

/* In no order. The array has room for the map's count. */
void id_map_list(const struct id_map *map, int64_t *out_ids);

/* The first takes an id that is not there, the second one that is. */
void id_map_add(struct id_map *map, int64_t id, void *value);
void id_map_remove(struct id_map *map, int64_t id);
