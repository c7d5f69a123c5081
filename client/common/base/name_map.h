/* A hash table from names to array indexes. It borrows the names, and only grows. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct name_table {
    struct name_slot *slots;
    size_t capacity;
};

/* All zeros is an empty map. */
struct name_map {
    struct name_table table;
    struct name_table outgrown; /* the table before, until its slots have all been moved */
    size_t moved;               /* how many of them have */
    size_t count;
};

/* The name must be new, and outlive the map. */
void name_map_add(struct name_map *map, const char *name, uint32_t index);

/* The name needs no terminator. */
bool name_map_find(const struct name_map *map, const char *name, size_t length,
                   uint32_t *out_index);

void name_map_finish(struct name_map *map);

uint32_t name_hash(const char *name, size_t length);
