#include "data.h"

#include <stdlib.h>

#include "errors.h"

enum {
    /* The message and its list of parameters are the first two levels. */
    MAX_DATA_DEPTH = PROTOCOL_MAX_NESTING - 2,
};

static bool is_container(const interact_data *data)
{
    return data && (data->type == INTERACT_DATA_LIST || data->type == INTERACT_DATA_MAP);
}

interact_data *interact_data_create(void)
{
    interact_data *data = calloc(1, sizeof *data);
    if (data) {
        data->type = INTERACT_DATA_MAP;
        data->root = data;
    }
    return data;
}

void interact_data_destroy(interact_data *data)
{
    if (!data)
        return;
    for (size_t i = 0; i < interact_data_count(data); i++)
        interact_data_destroy(data->members[i]);
    if (is_container(data))
        free(data->members);
    if (data->type == INTERACT_DATA_TEXT)
        free(data->text);
    free(data->key);
    free(data);
}

static interact_data *note_fault(interact_data *data, enum data_fault fault)
{
    data->root->fault = fault;
    return NULL;
}

static bool make_room(interact_data *parent)
{
    if (parent->count < parent->capacity)
        return true;
    uint32_t capacity = parent->capacity ? parent->capacity * 2 : 4;
    interact_data **members =
        capacity ? reallocarray(parent->members, capacity, sizeof(interact_data *)) : NULL;
    if (members) {
        parent->members = members;
        parent->capacity = capacity;
    }
    return members != NULL;
}

interact_data *data_append(interact_data *parent, const char *key, size_t key_length,
                           interact_data_type type)
{
    if (!parent || parent->root->fault)
        return NULL;
    if (parent->type != (key ? INTERACT_DATA_MAP : INTERACT_DATA_LIST))
        return note_fault(parent, DATA_MISUSED);
    if (type >= INTERACT_DATA_LIST && parent->depth + 1 == MAX_DATA_DEPTH)
        return note_fault(parent, DATA_TOO_DEEP);

    interact_data *member = make_room(parent) ? calloc(1, sizeof *member) : NULL;
    if (member && key)
        member->key = strndup(key, key_length);
    if (!member || (key && !member->key)) {
        free(member);
        return note_fault(parent, DATA_NO_MEMORY);
    }
    member->type = type;
    member->depth = parent->depth + 1;
    member->root = parent->root;
    parent->members[parent->count++] = member;
    return member;
}

static interact_data *append(interact_data *parent, const char *key, interact_data_type type)
{
    return data_append(parent, key, key ? strlen(key) : 0, type);
}

void data_set_text(interact_data *member, const char *text, size_t length)
{
    if (!member)
        return;
    member->text = strndup(length ? text : "", length); /* msgpack-c may give NULL for no bytes */
    if (!member->text)
        note_fault(member, DATA_NO_MEMORY);
}

void interact_data_add_null(interact_data *parent, const char *key)
{
    append(parent, key, INTERACT_DATA_NULL);
}

void interact_data_add_bool(interact_data *parent, const char *key, bool value)
{
    interact_data *member = append(parent, key, INTERACT_DATA_BOOL);
    if (member)
        member->boolean = value;
}

void interact_data_add_integer(interact_data *parent, const char *key, int64_t value)
{
    interact_data *member = append(parent, key, INTERACT_DATA_INTEGER);
    if (member)
        member->integer = value;
}

void interact_data_add_number(interact_data *parent, const char *key, double value)
{
    interact_data *member = append(parent, key, INTERACT_DATA_NUMBER);
    if (member)
        member->number = value;
}

void interact_data_add_text(interact_data *parent, const char *key, const char *text)
{
    if (text)
        data_set_text(append(parent, key, INTERACT_DATA_TEXT), text, strlen(text));
    else
        interact_data_add_null(parent, key);
}

interact_data *interact_data_add_list(interact_data *parent, const char *key)
{
    return append(parent, key, INTERACT_DATA_LIST);
}

interact_data *interact_data_add_map(interact_data *parent, const char *key)
{
    return append(parent, key, INTERACT_DATA_MAP);
}

void data_add_copy(interact_data *parent, const interact_data *member)
{
    interact_data *copy = member ? append(parent, member->key, member->type) : NULL;
    if (copy && member->type == INTERACT_DATA_TEXT)
        data_set_text(copy, member->text, strlen(member->text));
    else if (copy && !is_container(member))
        copy->integer = member->integer; /* the widest of the others */
    for (size_t i = 0; copy && i < interact_data_count(member); i++)
        data_add_copy(copy, member->members[i]);
}

interact_data *data_copy(const interact_data *map)
{
    interact_data *copy = interact_data_create();
    for (size_t i = 0; i < interact_data_count(map); i++)
        data_add_copy(copy, map->members[i]);
    if (!copy || !copy->fault)
        return copy;
    interact_data_destroy(copy);
    return NULL;
}

void data_remove(interact_data *map, const char *key)
{
    const interact_data *member = interact_data_get(map, key);
    if (!member)
        return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < map->count; i++) {
        if (map->members[i] == member)
            interact_data_destroy(map->members[i]);
        else
            map->members[kept++] = map->members[i];
    }
    map->count = kept;
}

bool data_equal(const interact_data *a, const interact_data *b)
{
    bool equal = interact_data_get_type(a) == interact_data_get_type(b) &&
                 interact_data_bool(a) == interact_data_bool(b) &&
                 interact_data_number(a) == interact_data_number(b) &&
                 strcmp(interact_data_text(a), interact_data_text(b)) == 0 &&
                 interact_data_count(a) == interact_data_count(b);
    for (size_t i = 0; equal && i < interact_data_count(a); i++)
        equal = strcmp(interact_data_key(a->members[i]), interact_data_key(b->members[i])) == 0 &&
                data_equal(a->members[i], b->members[i]);
    return equal;
}

bool data_check(const interact_data *data, interact_error **out_error)
{
    switch (data ? data->root->fault : DATA_SOUND) {
    case DATA_NO_MEMORY:
        return error_no_memory(out_error);
    case DATA_TOO_DEEP:
        return error_set(out_error, "limit",
                         "the parameters' nesting is deeper than the limit of %d",
                         PROTOCOL_MAX_NESTING);
    case DATA_MISUSED:
        return error_set(out_error, "invalid",
                         "a member of a map needs a key, and one of a list takes none");
    default:
        return true;
    }
}

interact_data_type interact_data_get_type(const interact_data *data)
{
    return data ? data->type : INTERACT_DATA_NULL;
}

bool interact_data_bool(const interact_data *data)
{
    return data && data->type == INTERACT_DATA_BOOL && data->boolean;
}

int64_t interact_data_integer(const interact_data *data)
{
    return data && data->type == INTERACT_DATA_INTEGER ? data->integer : 0;
}

double interact_data_number(const interact_data *data)
{
    return data && data->type == INTERACT_DATA_NUMBER ? data->number
                                                      : (double)interact_data_integer(data);
}

const char *interact_data_text(const interact_data *data)
{
    return data && data->type == INTERACT_DATA_TEXT && data->text ? data->text : "";
}

size_t interact_data_count(const interact_data *list_or_map)
{
    return is_container(list_or_map) ? list_or_map->count : 0;
}

const interact_data *interact_data_at(const interact_data *list_or_map, size_t index)
{
    return index < interact_data_count(list_or_map) ? list_or_map->members[index] : NULL;
}

const char *interact_data_key(const interact_data *member)
{
    return member && member->key ? member->key : "";
}

const interact_data *interact_data_get(const interact_data *map, const char *key)
{
    for (size_t i = 0; i < interact_data_count(map); i++) {
        if (map->members[i]->key && strcmp(map->members[i]->key, key) == 0)
            return map->members[i];
    }
    return NULL;
}
