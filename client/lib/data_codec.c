/* Converts interact_data to and from MessagePack. */
#include "data.h"

static void write_member(struct writer *writer, const char *key, const interact_data *data)
{
    switch (data->type) {
    case INTERACT_DATA_NULL:
        writer_null(writer, key);
        return;
    case INTERACT_DATA_BOOL:
        writer_bool(writer, key, data->boolean);
        return;
    case INTERACT_DATA_INTEGER:
        writer_integer(writer, key, data->integer);
        return;
    case INTERACT_DATA_NUMBER:
        writer_number(writer, key, data->number);
        return;
    case INTERACT_DATA_TEXT:
        writer_text(writer, key, data->text);
        return;
    case INTERACT_DATA_LIST:
        writer_begin_list(writer, key);
        break;
    case INTERACT_DATA_MAP:
        writer_begin_map(writer, key);
        break;
    }
    data_write_members(writer, data);
    writer_end(writer);
}

void data_write(struct writer *writer, const interact_data *data)
{
    if (data) {
        write_member(writer, NULL, data);
        return;
    }
    writer_begin_map(writer, NULL);
    writer_end(writer);
}

void data_write_member(struct writer *writer, const interact_data *member)
{
    write_member(writer, member->key, member);
}

void data_write_members(struct writer *writer, const interact_data *container)
{
    for (size_t i = 0; i < interact_data_count(container); i++)
        data_write_member(writer, container->members[i]);
}

static interact_data_type type_of(const msgpack_object *object)
{
    switch (object->type) {
    case MSGPACK_OBJECT_BOOLEAN:
        return INTERACT_DATA_BOOL;
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        return INTERACT_DATA_INTEGER;
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64:
        return INTERACT_DATA_NUMBER;
    case MSGPACK_OBJECT_STR:
        return INTERACT_DATA_TEXT;
    case MSGPACK_OBJECT_ARRAY:
        return INTERACT_DATA_LIST;
    case MSGPACK_OBJECT_MAP:
        return INTERACT_DATA_MAP;
    default:
        return INTERACT_DATA_NULL;
    }
}

static void fill(interact_data *data, const msgpack_object *object);

static void add_pair(interact_data *map, const msgpack_object_kv *pair)
{
    if (pair->key.type != MSGPACK_OBJECT_STR || pair->key.via.str.size == 0)
        return;
    msgpack_object_str key = pair->key.via.str;
    fill(data_append(map, key.ptr, key.size, type_of(&pair->val)), &pair->val);
}

/* The data is NULL after a failure. Otherwise it is empty, and of the object's type. */
static void fill(interact_data *data, const msgpack_object *object)
{
    switch (interact_data_get_type(data)) {
    case INTERACT_DATA_NULL:
        break;
    case INTERACT_DATA_BOOL:
        data->boolean = object->via.boolean;
        break;
    case INTERACT_DATA_INTEGER:
        data->integer = object->via.i64;
        break;
    case INTERACT_DATA_NUMBER:
        data->number = object->via.f64;
        break;
    case INTERACT_DATA_TEXT:
        data_set_text(data, object->via.str.ptr, object->via.str.size);
        break;
    case INTERACT_DATA_LIST:
        for (uint32_t i = 0; i < object->via.array.size; i++)
            data_add_object(data, NULL, &object->via.array.ptr[i]);
        break;
    case INTERACT_DATA_MAP:
        for (uint32_t i = 0; i < object->via.map.size; i++)
            add_pair(data, &object->via.map.ptr[i]);
        break;
    }
}

void data_add_object(interact_data *parent, const char *key, const msgpack_object *object)
{
    if (object)
        fill(data_add(parent, key, type_of(object)), object);
}

interact_data *data_read(const msgpack_object *object)
{
    interact_data *data = interact_data_create();
    if (!data)
        return NULL;
    data->type = type_of(object);
    fill(data, object);
    return data_unless_faulty(data);
}

static bool is_merged(const msgpack_object_kv *pair, const char *const *except)
{
    if (pair->val.type == MSGPACK_OBJECT_NIL)
        return false;
    for (; *except; except++) {
        if (object_is_text(&pair->key, *except))
            return false;
    }
    return true;
}

static bool is_replaced(const char *key, const msgpack_object *over, const char *const *except)
{
    for (uint32_t i = 0; i < over->via.map.size; i++) {
        const msgpack_object_kv *pair = &over->via.map.ptr[i];
        if (object_is_text(&pair->key, key))
            return is_merged(pair, except);
    }
    return false;
}

interact_data *data_merge(const interact_data *map, const msgpack_object *over,
                          const char *const *except)
{
    interact_data *merged = interact_data_create();
    for (size_t i = 0; i < interact_data_count(map); i++) {
        if (!is_replaced(map->members[i]->key, over, except))
            data_add_copy(merged, map->members[i]);
    }
    for (uint32_t i = 0; i < over->via.map.size; i++) {
        if (is_merged(&over->via.map.ptr[i], except))
            add_pair(merged, &over->via.map.ptr[i]);
    }
    return data_unless_faulty(merged);
}

bool data_merge_into(interact_data **map, const msgpack_object *over, const char *const *except)
{
    interact_data *merged = data_merge(*map, over, except);
    if (!merged)
        return false;
    interact_data_destroy(*map);
    *map = merged;
    return true;
}
