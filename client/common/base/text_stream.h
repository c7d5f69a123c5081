/* Builds a text piece by piece. Like the rest of alloc.h, it never fails. */
#pragma once

#include <stddef.h>

struct text_stream;

struct text_stream *text_open(void) __attribute__((returns_nonnull));

/* Destroys the stream and returns its text, which the caller frees. */
char *text_close(struct text_stream *stream) __attribute__((returns_nonnull));

void text_put(struct text_stream *stream, const char *text);
void text_put_char(struct text_stream *stream, char c);
void text_put_bytes(struct text_stream *stream, const char *bytes, size_t size);

/* Numbers get a decimal point in every locale. */
void text_printf(struct text_stream *stream, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
