#include "name_map.h"

#include <assert.h>
#include <string.h>

#include "large_array.h"

enum {
    SMALLEST_CAPACITY = 16,
    SLOTS_MOVED_AT_ONCE = 64,
};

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

/* Returns the name's slot, or the free one where it belongs. A table is never over half full. */
static struct name_slot *probe(const struct name_table *table, const char *name, size_t length)
{
    for (size_t i = name_hash(name, length);; i++) {
        struct name_slot *slot = &table->slots[i & (table->capacity - 1)];
        if (!slot->name || (slot->length == length && memcmp(slot->name, name, length) == 0))
            return slot;
    }
}

static void grow(struct name_map *map)
{
    assert(!map->outgrown.slots);
    map->outgrown = map->table;
    map->moved = 0;
    size_t capacity = map->outgrown.capacity * 2;
    if (capacity == 0)
        capacity = SMALLEST_CAPACITY;
    struct name_table *table = &map->table;
    table->capacity = 0;
    table->slots = large_array_reserve(NULL, &table->capacity, capacity, sizeof *table->slots);
    assert(table->capacity == capacity);
}

static void table_finish(struct name_table *table)
{
    large_array_free(table->slots, table->capacity, sizeof *table->slots);
    *table = (struct name_table){0};
}

/* Moving all at once would hold the loop for milliseconds in a map of 65,536 names. */
static void move_some_slots(struct name_map *map)
{
    for (int i = 0; i < SLOTS_MOVED_AT_ONCE && map->moved < map->outgrown.capacity; i++) {
        struct name_slot slot = map->outgrown.slots[map->moved++];
        if (slot.name)
            *probe(&map->table, slot.name, slot.length) = slot;
    }
    if (map->moved == map->outgrown.capacity)
        table_finish(&map->outgrown);
}

void name_map_add(struct name_map *map, const char *name, uint32_t index)
{
    map->count++;
    if (map->count * 2 > map->table.capacity)
        grow(map);
    size_t length = strlen(name);
    *probe(&map->table, name, length) = (struct name_slot){name, (uint32_t)length, index};
    if (map->outgrown.slots)
        move_some_slots(map);
}

bool name_map_find(const struct name_map *map, const char *name, size_t length, uint32_t *out_index)
{
    if (map->count == 0)
        return false;
    const struct name_slot *slot = probe(&map->table, name, length);
    if (!slot->name && map->outgrown.slots)
        slot = probe(&map->outgrown, name, length);
    if (!slot->name)
        return false;
    *out_index = slot->index;
    return true;
}

void name_map_finish(struct name_map *map)
{
    table_finish(&map->table);
    table_finish(&map->outgrown);
    *map = (struct name_map){0};
}
