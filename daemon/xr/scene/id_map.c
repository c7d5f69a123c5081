#include "id_map.h"

#include <assert.h>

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

static size_t home_of(const struct id_shard *shard, uint64_t hash)
{
    return hash / ID_SHARDS & (shard->capacity - 1);
}

static struct id_slot *slot_for(const struct id_shard *shard, uint64_t hash, int64_t id)
{
    size_t index = home_of(shard, hash);
    while (shard->slots[index].value && shard->slots[index].id != id)
        index = (index + 1) & (shard->capacity - 1);
    return &shard->slots[index];
}

static void grow(const struct id_map *map, struct id_shard *shard)
{
    struct id_shard old = *shard;
    shard->capacity = old.capacity * 2;
    if (shard->capacity == 0)
        shard->capacity = FIRST_CAPACITY;
    shard->slots = alloc_zeroed(shard->capacity, sizeof(*shard->slots));
    for (size_t i = 0; i < old.capacity; i++) {
        struct id_slot slot = old.slots[i];
        if (slot.value)
            *slot_for(shard, hash_of(map, slot.id), slot.id) = slot;
    }
    free(old.slots);
}

void id_map_finish(struct id_map *map, void (*discard)(void *value, struct free_batch *batch),
                   struct free_batch *batch)
{
    for (struct id_shard *shard = map->shards; shard < map->shards + ID_SHARDS; shard++) {
        for (size_t i = 0; i < shard->capacity; i++) {
            if (discard && shard->slots[i].value)
                discard(shard->slots[i].value, batch);
        }
        free(shard->slots);
    }
}

void *id_map_get(const struct id_map *map, int64_t id)
{
    uint64_t hash = hash_of(map, id);
    const struct id_shard *shard = &map->shards[hash % ID_SHARDS];
    if (shard->count == 0)
        return NULL;
    return slot_for(shard, hash, id)->value;
}

void id_map_add(struct id_map *map, int64_t id, void *value)
{
    assert(value && !id_map_get(map, id));
    uint64_t hash = hash_of(map, id);
    struct id_shard *shard = &map->shards[hash % ID_SHARDS];
    shard->count++;
    if (shard->count * 2 > shard->capacity)
        grow(map, shard);
    *slot_for(shard, hash, id) = (struct id_slot){id, value};
    map->count++;
}

/* Entries that had to step over the gap move back into it. */
void id_map_remove(struct id_map *map, int64_t id)
{
    assert(id_map_get(map, id));
    uint64_t hash = hash_of(map, id);
    struct id_shard *shard = &map->shards[hash % ID_SHARDS];
    size_t mask = shard->capacity - 1;
    size_t gap = (size_t)(slot_for(shard, hash, id) - shard->slots);
    for (size_t i = (gap + 1) & mask; shard->slots[i].value; i = (i + 1) & mask) {
        size_t home = home_of(shard, hash_of(map, shard->slots[i].id));
        if (((i - home) & mask) >= ((i - gap) & mask)) {
            shard->slots[gap] = shard->slots[i];
            gap = i;
        }
    }
    shard->slots[gap].value = NULL;
    shard->count--;
    map->count--;
}

void id_map_list(const struct id_map *map, int64_t *out_ids)
{
    for (const struct id_shard *shard = map->shards; shard < map->shards + ID_SHARDS; shard++) {
        for (size_t i = 0; i < shard->capacity; i++) {
            if (shard->slots[i].value)
                *out_ids++ = shard->slots[i].id;
        }
    }
}
