/*
 * Frees many small blocks in the order of their addresses, so that each merges with the one before.
 * In any other order they leave thousands of holes in the heap for a while. If the loop allocates
 * meanwhile, malloc() spends milliseconds on sorting those, although a job is doing the freeing.
 */
#pragma once

#include <stddef.h>

/* All zeros is an empty batch. */
struct free_batch {
    struct batched_block *blocks;
    size_t count;
    size_t capacity;
};

/* The block may be NULL. It stays valid until the batch is finished. */
void free_batch_add(struct free_batch *batch, void *memory);
void free_batch_add_aligned(struct free_batch *batch, void *memory); /* from alloc_aligned() */

/* Frees the blocks. */
void free_batch_finish(struct free_batch *batch);
