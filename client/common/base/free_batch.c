#include "free_batch.h"

#include <stdint.h>

#include "alloc.h"

struct batched_block {
    void *memory;
    void (*release)(void *memory);
};

static void add(struct free_batch *batch, struct batched_block block)
{
    if (!block.memory)
        return;
    batch->blocks =
        array_reserve_uncleared(batch->blocks, &batch->capacity, batch->count + 1, sizeof block);
    batch->blocks[batch->count++] = block;
}

void free_batch_add(struct free_batch *batch, void *memory)
{
    add(batch, (struct batched_block){memory, free});
}

void free_batch_add_aligned(struct free_batch *batch, void *memory)
{
    add(batch, (struct batched_block){memory, alloc_free_aligned});
}

static int compare_addresses(const void *a, const void *b)
{
    uintptr_t first = (uintptr_t)((const struct batched_block *)a)->memory;
    uintptr_t second = (uintptr_t)((const struct batched_block *)b)->memory;
    return (first > second) - (first < second);
}

void free_batch_finish(struct free_batch *batch)
{
    if (batch->count > 0)
        qsort(batch->blocks, batch->count, sizeof *batch->blocks, compare_addresses);
    for (size_t i = 0; i < batch->count; i++)
        batch->blocks[i].release(batch->blocks[i].memory);
    free(batch->blocks);
    *batch = (struct free_batch){0};
}
