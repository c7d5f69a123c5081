/* Reads MessagePack-RPC messages, and takes numbers, texts and path values out of them. */
#pragma once

#include <msgpack.h>

#include "protocol.h"
#include "value.h"

/* Points into the bytes and the zone that it was read with. */
struct message {
    enum message_kind kind;
    bool has_id; /* set even when the rest is wrong, so that the error can be a reply */
    uint32_t id;
    msgpack_object_str method;
    msgpack_object parameters; /* a map */
    msgpack_object error;
    msgpack_object result;
};

/* Reads a complete frame. Returns NULL, or what is wrong with it. */
const char *message_read(const char *bytes, size_t size, msgpack_zone *zone,
                         struct message *out_message);

/* Finds the id in the first bytes of a request that cannot be read whole. */
bool message_peek_request_id(const char *bytes, size_t size, uint32_t *out_id);

/* True for a response that reports a failure. */
static inline bool message_is_error(const struct message *response)
{
    return response->error.type != MSGPACK_OBJECT_NIL;
}

/* The string points into the text. */
static inline msgpack_object_str string_from(const char *text)
{
    return (msgpack_object_str){.size = (uint32_t)strlen(text), .ptr = text};
}

static inline bool string_is(msgpack_object_str string, const char *text)
{
    return strlen(text) == string.size && memcmp(string.ptr, text, string.size) == 0;
}

/* These two are false for NULL. */
static inline bool object_is_text(const msgpack_object *object, const char *text)
{
    return object && object->type == MSGPACK_OBJECT_STR && string_is(object->via.str, text);
}

static inline bool object_is_list(const msgpack_object *object)
{
    return object && object->type == MSGPACK_OBJECT_ARRAY;
}

/* Copies as much of the string as fits, to quote it in an error message. */
void string_copy(msgpack_object_str string, char *out_text, size_t size);

/* Returns the value of a key. Returns NULL if there is none, or if `map` is NULL or no map. */
const msgpack_object *object_get(const msgpack_object *map, const char *key);

/* These return false for NULL, for another type and for a number that is not finite. */
bool object_to_number(const msgpack_object *object, double *out_number);
bool object_to_integer(const msgpack_object *object, int64_t *out_integer);

/* As above. A text is copied into the zone. */
bool object_to_value(const msgpack_object *object, enum value_type type, msgpack_zone *zone,
                     union value *out_value);

/* Copies a string into the zone. Returns NULL unless it is UTF-8 without a NUL. */
const char *object_to_text(const msgpack_object *object, msgpack_zone *zone);
