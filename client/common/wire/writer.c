#include "writer.h"

#include <assert.h>
#include <msgpack.h>

#include "utf8.h"

/* The forms with a count of 32 bits, which can be filled in afterwards. */
enum {
    LIST_TAG = 0xdd,
    MAP_TAG = 0xdf,
};

static int append(void *buffer, const char *bytes, size_t size)
{
    buffer_append(buffer, bytes, size);
    return 0;
}

static void pack_text(struct writer *writer, const char *text)
{
    msgpack_packer packer = {.data = &writer->buffer, .callback = append};
    size_t length = strlen(text);
    msgpack_pack_str(&packer, length);
    for (;;) {
        size_t valid = utf8_valid_length(text, length);
        buffer_append(&writer->buffer, text, valid);
        if (valid == length)
            return;
        buffer_append(&writer->buffer, "?", 1);
        text += valid + 1;
        length -= valid + 1;
    }
}

/* Counts a member and writes its key. Returns the packer for its value. */
static inline msgpack_packer begin_member(struct writer *writer, const char *key)
{
    msgpack_packer packer = {.data = &writer->buffer, .callback = append};
    if (writer->depth > 0)
        writer->open[writer->depth - 1].count++;
    if (key)
        pack_text(writer, key);
    return packer;
}

void writer_null(struct writer *writer, const char *key)
{
    msgpack_packer packer = begin_member(writer, key);
    msgpack_pack_nil(&packer);
}

void writer_bool(struct writer *writer, const char *key, bool value)
{
    msgpack_packer packer = begin_member(writer, key);
    if (value)
        msgpack_pack_true(&packer);
    else
        msgpack_pack_false(&packer);
}

void writer_integer(struct writer *writer, const char *key, int64_t value)
{
    msgpack_packer packer = begin_member(writer, key);
    msgpack_pack_int64(&packer, value);
}

void writer_number(struct writer *writer, const char *key, double value)
{
    msgpack_packer packer = begin_member(writer, key);
    if (value == 0)
        value = 0; /* -0 is sent as 0 */
    msgpack_pack_double(&packer, value);
}

void writer_floats(struct writer *writer, const char *key, const float *numbers, size_t count)
{
    msgpack_packer packer = begin_member(writer, key);
    msgpack_pack_array(&packer, count);
    for (size_t i = 0; i < count; i++)
        msgpack_pack_float(&packer, numbers[i]);
}

void writer_object(struct writer *writer, const char *key, const msgpack_object *object)
{
    msgpack_packer packer = begin_member(writer, key);
    msgpack_pack_object(&packer, *object);
}

void writer_packed(struct writer *writer, const char *key, const char *bytes, size_t size)
{
    begin_member(writer, key);
    buffer_append(&writer->buffer, bytes, size);
}

void writer_text(struct writer *writer, const char *key, const char *text)
{
    begin_member(writer, key);
    pack_text(writer, text);
}

void writer_value(struct writer *writer, const char *key, enum value_type type,
                  const union value *value)
{
    if (type == VALUE_BUTTON) {
        writer_bool(writer, key, value->numbers[0] != 0);
    } else if (type == VALUE_INTEGER) {
        writer_integer(writer, key, value->integer);
    } else if (type == VALUE_TEXT) {
        writer_text(writer, key, value_text(value));
    } else if (type == VALUE_POINTS) {
        writer_begin_list(writer, key);
        for (size_t i = 0; i < 3 * value->points.count; i++)
            writer_number(writer, NULL, value->points.coordinates[i]);
        writer_end(writer);
    } else if (type == VALUE_POSE && !value_pose_is_tracked(value)) {
        writer_null(writer, key);
    } else if (value_width(type) == 1) {
        writer_number(writer, key, value->numbers[0]);
    } else {
        writer_begin_list(writer, key);
        for (size_t i = 0; i < value_width(type); i++)
            writer_number(writer, NULL, value->numbers[i]);
        writer_end(writer);
    }
}

static void begin_container(struct writer *writer, const char *key, uint8_t tag)
{
    assert(writer->depth < PROTOCOL_MAX_NESTING);
    begin_member(writer, key);
    writer->open[writer->depth].header = buffer_size(&writer->buffer);
    writer->open[writer->depth].count = 0;
    writer->depth++;
    const uint8_t header[1 + sizeof(uint32_t)] = {tag};
    buffer_append(&writer->buffer, header, sizeof header);
}

void writer_begin_map(struct writer *writer, const char *key)
{
    begin_container(writer, key, MAP_TAG);
}

void writer_begin_list(struct writer *writer, const char *key)
{
    begin_container(writer, key, LIST_TAG);
}

void writer_end(struct writer *writer)
{
    assert(writer->depth > 0);
    writer->depth--;
    if (writer->buffer.failed)
        return;
    uint32_t count = writer->open[writer->depth].count;
    const uint8_t big_endian[] = {(uint8_t)(count >> 24), (uint8_t)(count >> 16),
                                  (uint8_t)(count >> 8), (uint8_t)count};
    char *header = buffer_bytes(&writer->buffer) + writer->open[writer->depth].header;
    memcpy(header + 1, big_endian, sizeof big_endian);
}

static msgpack_packer begin_message(struct writer *writer, enum message_kind kind)
{
    msgpack_packer packer = begin_member(writer, NULL);
    size_t field_count = kind == MESSAGE_NOTIFICATION ? 3 : 4;
    msgpack_pack_array(&packer, field_count);
    msgpack_pack_uint32(&packer, kind);
    return packer;
}

void writer_begin_request(struct writer *writer, uint32_t id, const char *method)
{
    msgpack_packer packer = begin_message(writer, MESSAGE_REQUEST);
    msgpack_pack_uint32(&packer, id);
    pack_text(writer, method);
    msgpack_pack_array(&packer, 1);
}

void writer_begin_notification(struct writer *writer, const char *method)
{
    msgpack_packer packer = begin_message(writer, MESSAGE_NOTIFICATION);
    pack_text(writer, method);
    msgpack_pack_array(&packer, 1);
}

void writer_begin_response(struct writer *writer, uint32_t id)
{
    msgpack_packer packer = begin_message(writer, MESSAGE_RESPONSE);
    msgpack_pack_uint32(&packer, id);
}
