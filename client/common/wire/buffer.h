/* A queue of bytes that grows at its end and is consumed from its start. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* All zeros is an empty buffer. */
struct buffer {
    char *memory;
    size_t start;
    size_t end;
    size_t capacity;
    bool failed; /* an allocation failed, so bytes are missing */
};

static inline char *buffer_bytes(const struct buffer *buffer)
{
    if (!buffer->memory)
        return NULL;
    return buffer->memory + buffer->start;
}

static inline size_t buffer_size(const struct buffer *buffer)
{
    return buffer->end - buffer->start;
}

/* Returns room for `size` more bytes, or NULL. buffer_commit() says how many were used. */
char *buffer_reserve(struct buffer *buffer, size_t size);

static inline void buffer_commit(struct buffer *buffer, size_t size)
{
    buffer->end += size;
}

/* Without memory it appends nothing, and sets `failed`. */
static inline void buffer_append(struct buffer *buffer, const void *bytes, size_t size)
{
    if (size == 0)
        return;
    if (size > buffer->capacity - buffer->end && !buffer_reserve(buffer, size))
        return;
    memcpy(buffer->memory + buffer->end, bytes, size);
    buffer_commit(buffer, size);
}

/* Removes bytes from the start. */
void buffer_consume(struct buffer *buffer, size_t size);

/* Removes bytes from the middle; `offset` counts from buffer_bytes(). */
void buffer_cut(struct buffer *buffer, size_t offset, size_t size);

/* Leaves the buffer empty and ready for use. */
void buffer_finish(struct buffer *buffer);
