#include "large_array.h"

#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>

#include "alloc.h"
#include "log.h"

enum {
    SMALLEST_MAPPED_SIZE = 256 << 10
};

static bool is_mapped(size_t size)
{
    return size >= SMALLEST_MAPPED_SIZE;
}

static void *checked(void *pages)
{
    if (pages == MAP_FAILED) {
        log_line("out of memory");
        abort();
    }
    return pages;
}

static void *move_to_pages(void *items, size_t size, size_t new_size)
{
    void *pages =
        checked(mmap(NULL, new_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    if (items)
        memcpy(pages, items, size);
    free(items);
    return pages;
}

void *large_array_reserve(void *items, size_t *capacity, size_t count, size_t item_size)
{
    if (items && count <= *capacity)
        return items;
    size_t size = *capacity * item_size;
    size_t grown = *capacity * 2;
    if (grown < count)
        grown = count;
    if (!is_mapped(grown * item_size))
        return array_reserve(items, capacity, count, item_size);
    *capacity = grown;
    if (!is_mapped(size))
        return move_to_pages(items, size, grown * item_size);
    return checked(mremap(items, size, grown * item_size, MREMAP_MAYMOVE));
}

void large_array_free(void *items, size_t capacity, size_t item_size)
{
    if (is_mapped(capacity * item_size))
        munmap(items, capacity * item_size);
    else
        free(items);
}
