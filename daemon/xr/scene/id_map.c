#include "id_map.h"

#include "alloc.h"

enum {
    FIRST_CAPACITY = 4
};

/* SplitMix64's mixer, salted with the map's address so that no list of ids always collides. */
static uint64_t hash_of(const struct id_map *map, int64_t id)
{
    uint64_t hash = (uint64_t)id + (uintptr_t)map;
    hash = (hash ^ hash >> 30) * 0xbf58476d1ce4e5b9;
    hash = (hash ^ hash >> 27) * 0x94d049bb133111eb;
    return hash ^ hash >> 31;
}

static size_t home_of(const struct id_table *table, uint64_t hash)
{
    return hash / ID_TABLES & (table->capacity - 1);
}

static struct id_slot *slot_for(const struct id_table *table, uint64_t hash, int64_t id)
{
    size_t index = home_of(table, hash);
    while (table->slots[index].value && table->slots[index].id != id)
        index = (index + 1) & (table->capacity - 1);
    return &table->slots[index];
}

static void grow(const struct id_map *map, struct id_table *table)
{
    struct id_table old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
    table->slots = alloc_zeroed(table->capacity, sizeof(*table->slots));
    for (size_t i = 0; i < old.capacity; i++) {
        struct id_slot slot = old.slots[i];
        if (slot.value)
            *slot_for(table, hash_of(map, slot.id), slot.id) = slot;
    }
    free(old.slots);
}

void id_map_finish(struct id_map *map, void (*destroy)(void *value))
{
    for (struct id_table *table = map->tables; table < map->tables + ID_TABLES; table++) {
        for (size_t i = 0; i < table->capacity; i++) {
            if (destroy && table->slots[i].value)
                destroy(table->slots[i].value);
        }
        free(table->slots);
    }
}

void *id_map_get(const struct id_map *map, int64_t id)
{
    uint64_t hash = hash_of(map, id);
    const struct id_table *table = &map->tables[hash % ID_TABLES];
    return table->count ? slot_for(table, hash, id)->value : NULL;
}

void id_map_add(struct id_map *map, int64_t id, void *value)
{
    uint64_t hash = hash_of(map, id);
    struct id_table *table = &map->tables[hash % ID_TABLES];
    if (++table->count * 2 > table->capacity)
        grow(map, table);
    *slot_for(table, hash, id) = (struct id_slot){id, value};
    map->count++;
}

/* Entries that had to step over the gap move back into it. */
void id_map_remove(struct id_map *map, int64_t id)
{
    uint64_t hash = hash_of(map, id);
    struct id_table *table = &map->tables[hash % ID_TABLES];
    size_t mask = table->capacity - 1;
    size_t gap = (size_t)(slot_for(table, hash, id) - table->slots);
    for (size_t i = (gap + 1) & mask; table->slots[i].value; i = (i + 1) & mask) {
        size_t home = home_of(table, hash_of(map, table->slots[i].id));
        if (((i - home) & mask) >= ((i - gap) & mask)) {
            table->slots[gap] = table->slots[i];
            gap = i;
        }
    }
    table->slots[gap].value = NULL;
    table->count--;
    map->count--;
}

void id_map_list(const struct id_map *map, int64_t *out_ids)
{
    for (const struct id_table *table = map->tables; table < map->tables + ID_TABLES; table++) {
        for (size_t i = 0; i < table->capacity; i++) {
            if (table->slots[i].value)
                *out_ids++ = table->slots[i].id;
        }
    }
}
