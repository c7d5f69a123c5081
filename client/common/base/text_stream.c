#include "text_stream.h"

#include <string.h>

#include "alloc.h"

struct text_stream {
    char *text; /* the room after its end is zeroed */
    size_t length;
    size_t capacity;
};

struct text_stream *text_open(void)
{
    struct text_stream *stream = alloc_zeroed(1, sizeof *stream);
    text_put(stream, "");
    return stream;
}

char *text_close(struct text_stream *stream)
{
    char *text = stream->text;
    free(stream);
    return text;
}

void text_put_bytes(struct text_stream *stream, const char *bytes, size_t size)
{
    stream->text = array_reserve(stream->text, &stream->capacity, stream->length + size + 1, 1);
    memcpy(stream->text + stream->length, bytes, size);
    stream->length += size;
}

void text_put(struct text_stream *stream, const char *text)
{
    text_put_bytes(stream, text, strlen(text));
}

void text_put_char(struct text_stream *stream, char c)
{
    text_put_bytes(stream, &c, 1);
}

void text_printf(struct text_stream *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = alloc_vformat(format, arguments);
    va_end(arguments);
    text_put(stream, text);
    free(text);
}
