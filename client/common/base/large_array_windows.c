/* Windows cannot move pages, and has only the embedded core, whose loop no other game shares. */
#include "large_array.h"

#include "alloc.h"

void *large_array_reserve(void *items, size_t *capacity, size_t count, size_t item_size)
{
    return array_reserve(items, capacity, count, item_size);
}

void large_array_free(void *items, size_t capacity, size_t item_size)
{
    free(items);
}
