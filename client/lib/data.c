#include "data.h"

#include <assert.h>
#include <stdlib.h>

#include "errors.h"

enum {
    /* The message and its list of parameters are the first two levels. */
    MAX_DATA_DEPTH = PROTOCOL_MAX_NESTING - 2,
    FIRST_CAPACITY = 4,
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
    if (parent->capacity > UINT32_MAX / 2)
        return false;
    uint32_t capacity = parent->capacity * 2;
    if (capacity == 0)
        capacity = FIRST_CAPACITY;
    interact_data **members = reallocarray(parent->members, capacity, sizeof(interact_data *));
    if (!members)
        return false;
    parent->members = members;
    parent->capacity = capacity;
    return true;
}

interact_data *data_append(interact_data *parent, const char *key, size_t key_length,
                           interact_data_type type)
{
    if (!parent || parent->root->fault)
        return NULL;
    interact_data_type needed = key ? INTERACT_DATA_MAP : INTERACT_DATA_LIST;
    if (parent->type != needed)
        return note_fault(parent, DATA_MISUSED);
    if (type >= INTERACT_DATA_LIST && parent->depth + 1 == MAX_DATA_DEPTH)
        return note_fault(parent, DATA_TOO_DEEP);

    if (!make_room(parent))
        return note_fault(parent, DATA_NO_MEMORY);
    interact_data *member = calloc(1, sizeof *member);
    if (!member)
        return note_fault(parent, DATA_NO_MEMORY);
    if (key)
        member->key = strndup(key, key_length);
    if (key && !member->key) {
        free(member);
        return note_fault(parent, DATA_NO_MEMORY);
    }
    member->type = type;
    member->depth = parent->depth + 1;
    member->root = parent->root;
    parent->members[parent->count++] = member;
    return member;
}

interact_data *data_add(interact_data *parent, const char *key, interact_data_type type)
{
    if (!key)
        return data_append(parent, NULL, 0, type);
    return data_append(parent, key, strlen(key), type);
}

void data_set_text(interact_data *member, const char *text, size_t length)
{
    if (!member)
        return;
    assert(member->type == INTERACT_DATA_TEXT);
    if (length == 0)
        text = ""; /* msgpack-c may give NULL for no bytes */
    member->text = strndup(text, length);
    if (!member->text)
        note_fault(member, DATA_NO_MEMORY);
}

void interact_data_add_null(interact_data *parent, const char *key)
{
    data_add(parent, key, INTERACT_DATA_NULL);
}

void interact_data_add_bool(interact_data *parent, const char *key, bool value)
{
    interact_data *member = data_add(parent, key, INTERACT_DATA_BOOL);
    if (member)
        member->boolean = value;
}

void interact_data_add_integer(interact_data *parent, const char *key, int64_t value)
{
    interact_data *member = data_add(parent, key, INTERACT_DATA_INTEGER);
    if (member)
        member->integer = value;
}

void interact_data_add_number(interact_data *parent, const char *key, double value)
{
    interact_data *member = data_add(parent, key, INTERACT_DATA_NUMBER);
    if (member)
        member->number = value;
}

void interact_data_add_text(interact_data *parent, const char *key, const char *text)
{
    if (text)
        data_set_text(data_add(parent, key, INTERACT_DATA_TEXT), text, strlen(text));
    else
        interact_data_add_null(parent, key);
}

interact_data *interact_data_add_list(interact_data *parent, const char *key)
{
    return data_add(parent, key, INTERACT_DATA_LIST);
}

interact_data *interact_data_add_map(interact_data *parent, const char *key)
{
    return data_add(parent, key, INTERACT_DATA_MAP);
}

void data_add_copy(interact_data *parent, const interact_data *member)
{
    if (!member)
        return;
    interact_data *copy = data_add(parent, member->key, member->type);
    if (!copy)
        return;
    if (is_container(member)) {
        for (size_t i = 0; i < member->count; i++)
            data_add_copy(copy, member->members[i]);
    } else if (member->type == INTERACT_DATA_TEXT) {
        data_set_text(copy, member->text, strlen(member->text));
    } else {
        copy->integer = member->integer; /* this also copies a bool or a number */
    }
}

interact_data *data_copy(const interact_data *map)
{
    interact_data *copy = interact_data_create();
    for (size_t i = 0; i < interact_data_count(map); i++)
        data_add_copy(copy, map->members[i]);
    return data_unless_faulty(copy);
}

interact_data *data_unless_faulty(interact_data *root)
{
    if (!root)
        return NULL;
    assert(root->root == root);
    if (!root->fault)
        return root;
    interact_data_destroy(root);
    return NULL;
}

const char *data_text_of(const interact_data *map, const char *key)
{
    return interact_data_text(interact_data_get(map, key));
}

interact_vec3 data_vec3_of(const interact_data *map, const char *key)
{
    const interact_data *list = interact_data_get(map, key);
    return (interact_vec3){
        .x = (float)interact_data_number(interact_data_at(list, 0)),
        .y = (float)interact_data_number(interact_data_at(list, 1)),
        .z = (float)interact_data_number(interact_data_at(list, 2)),
    };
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

/* Compares all but the members. */
static bool shallow_equal(const interact_data *a, const interact_data *b)
{
    return interact_data_get_type(a) == interact_data_get_type(b) &&
           interact_data_bool(a) == interact_data_bool(b) &&
           interact_data_number(a) == interact_data_number(b) &&
           strcmp(interact_data_text(a), interact_data_text(b)) == 0 &&
           interact_data_count(a) == interact_data_count(b);
}

bool data_equal(const interact_data *a, const interact_data *b)
{
    if (!shallow_equal(a, b))
        return false;
    for (size_t i = 0; i < interact_data_count(a); i++) {
        if (strcmp(interact_data_key(a->members[i]), interact_data_key(b->members[i])) != 0)
            return false;
        if (!data_equal(a->members[i], b->members[i]))
            return false;
    }
    return true;
}

bool data_check(const interact_data *data, interact_error **out_error)
{
    if (!data)
        return true;
    switch (data->root->fault) {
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
    if (!data)
        return INTERACT_DATA_NULL;
    return data->type;
}

bool interact_data_bool(const interact_data *data)
{
    return data && data->type == INTERACT_DATA_BOOL && data->boolean;
}

int64_t interact_data_integer(const interact_data *data)
{
    if (!data || data->type != INTERACT_DATA_INTEGER)
        return 0;
    return data->integer;
}

double interact_data_number(const interact_data *data)
{
    if (!data || data->type != INTERACT_DATA_NUMBER)
        return (double)interact_data_integer(data);
    return data->number;
}

const char *interact_data_text(const interact_data *data)
{
    if (!data || data->type != INTERACT_DATA_TEXT || !data->text)
        return "";
    return data->text;
}

size_t interact_data_count(const interact_data *list_or_map)
{
    if (!is_container(list_or_map))
        return 0;
    return list_or_map->count;
}

const interact_data *interact_data_at(const interact_data *list_or_map, size_t index)
{
    if (index >= interact_data_count(list_or_map))
        return NULL;
    return list_or_map->members[index];
}

const char *interact_data_key(const interact_data *member)
{
    if (!member || !member->key)
        return "";
    return member->key;
}

const interact_data *interact_data_get(const interact_data *map, const char *key)
{
    for (size_t i = 0; i < interact_data_count(map); i++) {
        if (map->members[i]->key && strcmp(map->members[i]->key, key) == 0)
            return map->members[i];
    }
    return NULL;
}
