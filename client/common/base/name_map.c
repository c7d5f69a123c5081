#include "name_map.h"

#include <assert.h>
#include <string.h>

#include "alloc.h"

struct name_slot {
    const char *name;
    uint32_t length;
    uint32_t index;
};

/* FNV-1a. */
uint32_t name_hash(const char *name, size_t length)
{
    uint32_t sum = 2166136261U;
    for (size_t i = 0; i < length; i++)
        sum = (sum ^ (unsigned char)name[i]) * 16777619U;
    return sum;
}

/* Returns the name's slot, or the free one where it belongs. */
static struct name_slot *probe(const struct name_map *map, const char *name, size_t length)
{
    assert(map->count < map->capacity); /* so there is a free slot, and the search ends */
    for (size_t i = name_hash(name, length);; i++) {
        struct name_slot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->name || (slot->length == length && memcmp(slot->name, name, length) == 0))
            return slot;
    }
}

static void grow(struct name_map *map)
{
    struct name_map old = *map;
    map->capacity = old.capacity * 2;
    if (map->capacity == 0)
        map->capacity = 16;
    map->slots = alloc_zeroed(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].name)
            *probe(map, old.slots[i].name, old.slots[i].length) = old.slots[i];
    }
    free(old.slots);
}

void name_map_add(struct name_map *map, const char *name, uint32_t index)
{
    map->count++;
    if (map->count * 2 > map->capacity)
        grow(map);
    size_t length = strlen(name);
    *probe(map, name, length) = (struct name_slot){name, (uint32_t)length, index};
}

bool name_map_find(const struct name_map *map, const char *name, size_t length, uint32_t *out_index)
{
    if (map->count == 0)
        return false;
    const struct name_slot *slot = probe(map, name, length);
    if (!slot->name)
        return false;
    *out_index = slot->index;
    return true;
}

void name_map_finish(struct name_map *map)
{
    free(map->slots);
    *map = (struct name_map){0};
}
