/*
 * Writes MessagePack, counting the members of maps and lists as they come. Every function takes the
 * member's key, which is NULL outside a map. A failed allocation shows in `buffer.failed`.
 */
#pragma once

#include "buffer.h"
#include "protocol.h"
#include "value.h"

struct msgpack_object;

/* All zeros is an empty writer; buffer_finish() on its buffer ends it. */
struct writer {
    struct buffer buffer;
    unsigned depth;
    struct {
        size_t header; /* its offset from buffer_bytes() */
        uint32_t count;
    } open[PROTOCOL_MAX_NESTING];
};

void writer_null(struct writer *writer, const char *key);
void writer_bool(struct writer *writer, const char *key, bool value);
void writer_integer(struct writer *writer, const char *key, int64_t value);
void writer_number(struct writer *writer, const char *key, double value);
void writer_value(struct writer *writer, const char *key, enum value_type type,
                  const union value *value);

/* A list, at five bytes a number. */
void writer_floats(struct writer *writer, const char *key, const float *numbers, size_t count);

/* One value that has been read, or that is MessagePack already. */
void writer_object(struct writer *writer, const char *key, const struct msgpack_object *object);
void writer_packed(struct writer *writer, const char *key, const char *bytes, size_t size);

/* A byte that is not UTF-8 becomes "?", so that no name from outside breaks a client's decoder. */
void writer_text(struct writer *writer, const char *key, const char *text);

/* The caller keeps within PROTOCOL_MAX_NESTING. */
void writer_begin_map(struct writer *writer, const char *key);
void writer_begin_list(struct writer *writer, const char *key);
void writer_end(struct writer *writer);

/* A request or a notification goes on with one map; a response, with its error and its result. */
void writer_begin_request(struct writer *writer, uint32_t id, const char *method);
void writer_begin_notification(struct writer *writer, const char *method);
void writer_begin_response(struct writer *writer, uint32_t id);
