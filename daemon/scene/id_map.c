#include "id_map.h"

#include "alloc.h"

enum {
    FIRST_CAPACITY = 16
};

/* SplitMix64's mixer, salted with the table's address so that no list of ids always collides. */
static size_t home_of(const struct id_map *map, int64_t id)
{
    uint64_t hash = (uint64_t)id + (uintptr_t)map;
    hash = (hash ^ hash >> 30) * 0xbf58476d1ce4e5b9;
    hash = (hash ^ hash >> 27) * 0x94d049bb133111eb;
    return (hash ^ hash >> 31) & (map->capacity - 1);
}

static size_t index_of(const struct id_map *map, int64_t id)
{
    size_t index = home_of(map, id);
    while (map->slots[index].value && map->slots[index].id != id)
        index = (index + 1) & (map->capacity - 1);
    return index;
}

static void grow(struct id_map *map)
{
    struct id_map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
    map->slots = alloc_zeroed(map->capacity, sizeof(*map->slots));
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].value)
            map->slots[index_of(map, old.slots[i].id)] = old.slots[i];
    }
    free(old.slots);
}

void id_map_finish(struct id_map *map, void (*destroy)(void *value))
{
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].value)
            destroy(map->slots[i].value);
    }
    free(map->slots);
}

void *id_map_get(const struct id_map *map, int64_t id)
{
    return map->count ? map->slots[index_of(map, id)].value : NULL;
}

void id_map_add(struct id_map *map, int64_t id, void *value)
{
    if (++map->count * 2 > map->capacity)
        grow(map);
    map->slots[index_of(map, id)] = (struct id_slot){id, value};
}

/* Entries that had to step over the gap move back into it. */
void id_map_remove(struct id_map *map, int64_t id)
{
    size_t mask = map->capacity - 1;
    size_t gap = index_of(map, id);
    for (size_t i = (gap + 1) & mask; map->slots[i].value; i = (i + 1) & mask) {
        if (((i - home_of(map, map->slots[i].id)) & mask) >= ((i - gap) & mask)) {
            map->slots[gap] = map->slots[i];
            gap = i;
        }
    }
    map->slots[gap].value = NULL;
    map->count--;
}
