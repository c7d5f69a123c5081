#include "id_index.h"

#include <assert.h>
#include <stdlib.h>

enum {
    FIRST_BITS = 4,
};

/* 2^64 over the golden ratio, which spreads both counters and addresses. */
static const uint64_t SPREAD = 0x9e3779b97f4a7c15;

static size_t bucket_count(const struct id_index *index)
{
    if (!index->buckets)
        return 0;
    return (size_t)1 << index->bits;
}

static struct id_link **bucket_of(const struct id_index *index, int64_t id)
{
    return &index->buckets[(uint64_t)id * SPREAD >> (64 - index->bits)];
}

void *id_index_find(const struct id_index *index, int64_t id)
{
    if (!index->buckets)
        return NULL;
    struct id_link *link = *bucket_of(index, id);
    while (link && link->id != id)
        link = link->next;
    return link;
}

bool id_index_reserve(struct id_index *index)
{
    if (index->count < bucket_count(index))
        return true;
    struct id_index grown = {.bits = FIRST_BITS};
    if (index->buckets)
        grown.bits = index->bits + 1;
    grown.buckets = calloc((size_t)1 << grown.bits, sizeof(struct id_link *));
    if (!grown.buckets)
        return false;
    for (size_t i = 0; i < bucket_count(index); i++) {
        for (struct id_link *link = index->buckets[i], *next; link; link = next) {
            next = link->next;
            id_index_add(&grown, link);
        }
    }
    free(index->buckets);
    *index = grown;
    return true;
}

void id_index_add(struct id_index *index, struct id_link *link)
{
    assert(index->count < bucket_count(index));
    struct id_link **bucket = bucket_of(index, link->id);
    link->next = *bucket;
    *bucket = link;
    index->count++;
}

void id_index_remove(struct id_index *index, const struct id_link *link)
{
    struct id_link **place = bucket_of(index, link->id);
    while (*place != link)
        place = &(*place)->next;
    *place = link->next;
    index->count--;
}

void id_index_finish(struct id_index *index)
{
    free(index->buckets);
    *index = (struct id_index){0};
}
