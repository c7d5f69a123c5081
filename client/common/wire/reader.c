#include "reader.h"

#include <math.h>
#include <stdio.h>

#include "utf8.h"

static bool read_id(const msgpack_object *object, uint32_t *out_id)
{
    if (object->type != MSGPACK_OBJECT_POSITIVE_INTEGER || object->via.u64 > UINT32_MAX)
        return false;
    *out_id = (uint32_t)object->via.u64;
    return true;
}

static const char *read_call(const msgpack_object *method, const msgpack_object *params,
                             struct message *message)
{
    if (method->type != MSGPACK_OBJECT_STR)
        return "the method must be a string";
    message->method = method->via.str;
    message->parameters = (msgpack_object){.type = MSGPACK_OBJECT_MAP};

    const msgpack_object_array *list = &params->via.array;
    if (params->type != MSGPACK_OBJECT_ARRAY || list->size > 1 ||
        (list->size == 1 && list->ptr[0].type != MSGPACK_OBJECT_MAP))
        return "params must be an array of one map";
    if (list->size == 1)
        message->parameters = list->ptr[0];
    return NULL;
}

const char *message_read(const char *bytes, size_t size, msgpack_zone *zone,
                         struct message *out_message)
{
    *out_message = (struct message){0};
    msgpack_object root;
    if (msgpack_unpack(bytes, size, NULL, zone, &root) != MSGPACK_UNPACK_SUCCESS)
        return "the message cannot be unpacked";

    static const char shape[] = "a call is [0, id, method, params] or [2, method, params]";
    const msgpack_object *fields = root.via.array.ptr;
    uint32_t kind;
    if (root.via.array.size < 2 || !read_id(&fields[0], &kind) || kind > MESSAGE_NOTIFICATION)
        return shape;
    out_message->kind = kind;
    if (kind == MESSAGE_NOTIFICATION) {
        if (root.via.array.size != 3)
            return shape;
        return read_call(&fields[1], &fields[2], out_message);
    }

    out_message->has_id = read_id(&fields[1], &out_message->id);
    if (!out_message->has_id)
        return "the id must be an unsigned integer of 32 bits";
    if (root.via.array.size != 4)
        return shape;
    if (kind == MESSAGE_REQUEST)
        return read_call(&fields[2], &fields[3], out_message);
    out_message->error = fields[2];
    out_message->result = fields[3];
    return NULL;
}

bool message_peek_request_id(const char *bytes, size_t size, uint32_t *out_id)
{
    static const char request_start[] = {(char)0x94, MESSAGE_REQUEST};
    size_t offset = sizeof request_start;
    if (size <= offset || memcmp(bytes, request_start, offset) != 0)
        return false;

    /* Only an unsigned integer is unpacked, and that needs no zone. */
    uint8_t tag = (uint8_t)bytes[offset];
    bool is_unsigned = tag < 0x80 || (tag >= 0xcc && tag <= 0xcf);
    if (!is_unsigned)
        return false;
    msgpack_object id;
    if (msgpack_unpack(bytes, size, &offset, NULL, &id) <= MSGPACK_UNPACK_CONTINUE)
        return false;
    return read_id(&id, out_id);
}

void string_copy(msgpack_object_str string, char *out_text, size_t size)
{
    size_t length = string.size;
    if (length > size)
        length = size;
    if (length == 0)
        string.ptr = ""; /* msgpack-c may give NULL for no bytes */
    snprintf(out_text, size, "%.*s", (int)length, string.ptr);
}

const msgpack_object *object_get(const msgpack_object *map, const char *key)
{
    if (!map || map->type != MSGPACK_OBJECT_MAP)
        return NULL;
    for (uint32_t i = 0; i < map->via.map.size; i++) {
        const msgpack_object_kv *pair = &map->via.map.ptr[i];
        if (object_is_text(&pair->key, key))
            return &pair->val;
    }
    return NULL;
}

bool object_to_number(const msgpack_object *object, double *out_number)
{
    if (!object)
        return false;
    switch (object->type) {
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
        *out_number = (double)object->via.u64;
        return true;
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        *out_number = (double)object->via.i64;
        return true;
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64:
        *out_number = object->via.f64;
        return isfinite(object->via.f64);
    default:
        return false;
    }
}

bool object_to_integer(const msgpack_object *object, int64_t *out_integer)
{
    if (!object)
        return false;
    bool fits = object->type == MSGPACK_OBJECT_POSITIVE_INTEGER && object->via.u64 <= INT64_MAX;
    if (fits || object->type == MSGPACK_OBJECT_NEGATIVE_INTEGER) {
        *out_integer = object->via.i64;
        return true;
    }
    /* Some languages have only one kind of number. */
    double number;
    if (!object_to_number(object, &number) || number <= -0x1p63 || number >= 0x1p63)
        return false;
    *out_integer = (int64_t)number;
    return (double)*out_integer == number;
}

const char *object_to_text(const msgpack_object *object, msgpack_zone *zone)
{
    if (!object || object->type != MSGPACK_OBJECT_STR)
        return NULL;
    msgpack_object_str string = object->via.str;
    if (utf8_valid_length(string.ptr, string.size) != string.size)
        return NULL;
    char *text = msgpack_zone_malloc(zone, (size_t)string.size + 1);
    if (!text)
        return NULL;
    memcpy(text, string.ptr, string.size);
    text[string.size] = '\0';
    return text;
}

static bool read_numbers(const msgpack_object *object, size_t count, double *out_numbers)
{
    if (object->type != MSGPACK_OBJECT_ARRAY || object->via.array.size != count)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!object_to_number(&object->via.array.ptr[i], &out_numbers[i]))
            return false;
    }
    return true;
}

static bool read_points(const msgpack_object *object, msgpack_zone *zone, union value *out_value)
{
    if (object->type != MSGPACK_OBJECT_ARRAY || object->via.array.size % 3 != 0)
        return false;
    size_t count = object->via.array.size;
    float *coordinates = msgpack_zone_malloc(zone, count * sizeof *coordinates);
    double number;
    size_t done = 0;
    while (coordinates && done < count && object_to_number(&object->via.array.ptr[done], &number))
        coordinates[done++] = (float)number;
    out_value->points.coordinates = coordinates;
    out_value->points.count = done / 3;
    return done == count;
}

bool object_to_value(const msgpack_object *object, enum value_type type, msgpack_zone *zone,
                     union value *out_value)
{
    *out_value = value_rest;
    if (!object)
        return false;
    switch (type) {
    case VALUE_BUTTON:
        if (object->type != MSGPACK_OBJECT_BOOLEAN)
            return false;
        out_value->numbers[0] = object->via.boolean;
        return true;
    case VALUE_AXIS:
    case VALUE_DELTA:
        return object_to_number(object, &out_value->numbers[0]);
    case VALUE_INTEGER:
        return object_to_integer(object, &out_value->integer);
    case VALUE_TEXT:
        out_value->text = object_to_text(object, zone);
        return out_value->text != NULL;
    case VALUE_POINTS:
        return read_points(object, zone, out_value);
    case VALUE_POSE:
        if (object->type == MSGPACK_OBJECT_NIL)
            return true; /* not tracked */
        if (!read_numbers(object, value_width(type), out_value->numbers))
            return false;
        return value_pose_is_tracked(out_value);
    default:
        return read_numbers(object, value_width(type), out_value->numbers);
    }
}
