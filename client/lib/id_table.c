#include "id_table.h"

#include <stdlib.h>

enum {
    FIRST_BITS = 4,
};

/* 2^64 over the golden ratio, which spreads both counters and addresses. */
static const uint64_t SPREAD = 0x9e3779b97f4a7c15;

static size_t bucket_count(const struct id_table *table)
{
    return table->buckets ? (size_t)1 << table->bits : 0;
}

static struct id_link **bucket_of(const struct id_table *table, int64_t id)
{
    return &table->buckets[(uint64_t)id * SPREAD >> (64 - table->bits)];
}

void *id_table_find(const struct id_table *table, int64_t id)
{
    struct id_link *link = table->buckets ? *bucket_of(table, id) : NULL;
    while (link && link->id != id)
        link = link->next;
    return link;
}

bool id_table_reserve(struct id_table *table)
{
    if (table->count < bucket_count(table))
        return true;
    struct id_table grown = {.bits = table->buckets ? table->bits + 1 : FIRST_BITS};
    grown.buckets = calloc((size_t)1 << grown.bits, sizeof(struct id_link *));
    if (!grown.buckets)
        return false;
    for (size_t i = 0; i < bucket_count(table); i++) {
        for (struct id_link *link = table->buckets[i], *next; link; link = next) {
            next = link->next;
            id_table_add(&grown, link);
        }
    }
    free(table->buckets);
    *table = grown;
    return true;
}

void id_table_add(struct id_table *table, struct id_link *link)
{
    struct id_link **bucket = bucket_of(table, link->id);
    link->next = *bucket;
    *bucket = link;
    table->count++;
}

void id_table_remove(struct id_table *table, const struct id_link *link)
{
    struct id_link **place = bucket_of(table, link->id);
    while (*place != link)
        place = &(*place)->next;
    *place = link->next;
    table->count--;
}

void id_table_finish(struct id_table *table)
{
    free(table->buckets);
    *table = (struct id_table){0};
}
