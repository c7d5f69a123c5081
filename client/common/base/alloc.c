#include "alloc.h"

#include <assert.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "c_numbers.h"
#include "log.h"

static void *checked(void *memory)
{
    if (!memory) {
        log_line("out of memory");
        abort();
    }
    return memory;
}

void *alloc_zeroed(size_t count, size_t size)
{
    if (count == 0)
        count = 1; /* calloc() may return NULL for nothing */
    return checked(calloc(count, size));
}

void *alloc_aligned(size_t alignment, size_t size)
{
#ifdef _WIN32
    return checked(_aligned_malloc(size, alignment));
#else
    return checked(aligned_alloc(alignment, size));
#endif
}

void alloc_free_aligned(void *memory)
{
#ifdef _WIN32
    _aligned_free(memory);
#else
    free(memory);
#endif
}

char *alloc_text(const char *text)
{
    if (!text)
        text = "";
    return checked(strdup(text));
}

char *alloc_vformat(const char *format, va_list arguments)
{
    char *text;
    struct saved_locale previous = c_locale_enter();
    int length = vasprintf(&text, format, arguments);
    c_locale_leave(previous);
    if (length < 0)
        text = NULL;
    return checked(text);
}

char *alloc_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = alloc_vformat(format, arguments);
    va_end(arguments);
    return text;
}

void *array_reserve_uncleared(void *items, size_t *capacity, size_t count, size_t item_size)
{
    if (items && count <= *capacity)
        return items;
    size_t grown = *capacity * 2;
    if (grown == 0)
        grown = 4;
    if (grown < count)
        grown = count;
    *capacity = grown;
    return checked(reallocarray(items, grown, item_size));
}

void *array_reserve(void *items, size_t *capacity, size_t count, size_t item_size)
{
    if (items && count <= *capacity)
        return items;
    size_t before = *capacity;
    char *moved = array_reserve_uncleared(items, capacity, count, item_size);
    memset(moved + before * item_size, 0, (*capacity - before) * item_size);
    return moved;
}

void array_remove(void *items, size_t *count, size_t index, size_t item_size)
{
    assert(index < *count);
    char *gap = (char *)items + index * item_size;
    (*count)--;
    memmove(gap, gap + item_size, (*count - index) * item_size);
}

void alloc_trim(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
