#include "buffer.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_CAPACITY = 4096,
    LARGEST_IDLE_CAPACITY = 256 << 10, /* one large message must not cost memory for good */
};

char *buffer_reserve(struct buffer *buffer, size_t size)
{
    /* Moving down only once half is consumed keeps the copying linear. */
    size_t used = buffer_size(buffer);
    if (buffer->capacity - buffer->end < size && buffer->start > used) {
        memcpy(buffer->memory, buffer_bytes(buffer), used);
        buffer->start = 0;
        buffer->end = used;
    }
    if (!buffer->memory || buffer->capacity - buffer->end < size) {
        size_t capacity = buffer->capacity;
        if (capacity == 0)
            capacity = SMALLEST_CAPACITY;
        while (capacity - buffer->end < size)
            capacity *= 2;
        char *memory = realloc(buffer->memory, capacity);
        if (!memory) {
            buffer->failed = true;
            return NULL;
        }
        buffer->memory = memory;
        buffer->capacity = capacity;
    }
    return buffer->memory + buffer->end;
}

void buffer_consume(struct buffer *buffer, size_t size)
{
    buffer->start += size;
    if (buffer->start < buffer->end)
        return;
    buffer->start = 0;
    buffer->end = 0;
    if (buffer->capacity > LARGEST_IDLE_CAPACITY && !buffer->failed)
        buffer_finish(buffer);
}

void buffer_cut(struct buffer *buffer, size_t offset, size_t size)
{
    assert(offset + size <= buffer_size(buffer));
    char *gap = buffer_bytes(buffer) + offset;
    memmove(gap, gap + size, buffer_size(buffer) - offset - size);
    buffer->end -= size;
}

void buffer_finish(struct buffer *buffer)
{
    free(buffer->memory);
    *buffer = (struct buffer){0};
}
