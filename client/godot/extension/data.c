#include "data.h"

#include <stdlib.h>

enum {
    MAX_DEPTH = 16
}; /* the protocol's limit */

static variant variant_of_list(const interact_data *list)
{
    variant array = variant_empty(TYPE_ARRAY);
    for (size_t i = 0; i < interact_data_count(list); i++)
        array_append(&array, variant_of_data(interact_data_at(list, i)));
    return array;
}

static variant variant_of_map(const interact_data *map)
{
    variant dictionary = variant_empty(TYPE_DICTIONARY);
    for (size_t i = 0; i < interact_data_count(map); i++) {
        const interact_data *member = interact_data_at(map, i);
        dictionary_set(&dictionary, interact_data_key(member), variant_of_data(member));
    }
    return dictionary;
}

variant variant_of_data(const interact_data *data)
{
    switch (interact_data_get_type(data)) {
    case INTERACT_DATA_BOOL:
        return variant_of_bool(interact_data_bool(data));
    case INTERACT_DATA_INTEGER:
        return variant_of_int(interact_data_integer(data));
    case INTERACT_DATA_NUMBER:
        return variant_of_float(interact_data_number(data));
    case INTERACT_DATA_TEXT:
        return variant_of_text(interact_data_text(data));
    case INTERACT_DATA_LIST:
        return variant_of_list(data);
    case INTERACT_DATA_MAP:
        return variant_of_map(data);
    default:
        return VARIANT_NULL;
    }
}

static bool add_value(interact_data *parent, const char *key, const variant *value, int depth);

static bool add_items(interact_data *list, const variant *array, int depth)
{
    bool added = depth < MAX_DEPTH;
    for (int64_t i = 0; added && i < array_size(array); i++) {
        variant item = array_at(array, i);
        added = add_value(list, NULL, &item, depth + 1);
        variant_destroy(&item);
    }
    return added;
}

static bool add_members(interact_data *map, const variant *dictionary, int depth)
{
    variant keys = variant_call(dictionary, "keys", NULL, 0);
    bool added = depth < MAX_DEPTH;
    for (int64_t i = 0; added && i < array_size(&keys); i++) {
        variant key = array_at(&keys, i);
        variant value = variant_call(dictionary, "get", (const variant *[]){&key}, 1);
        char *name = variant_text(&key);
        added = name && add_value(map, name, &value, depth + 1);
        free(name);
        variant_destroy(&value);
        variant_destroy(&key);
    }
    variant_destroy(&keys);
    return added;
}

static bool add_text(interact_data *parent, const char *key, const variant *value)
{
    char *text = variant_text(value);
    if (!text)
        return false;
    interact_data_add_text(parent, key, text);
    free(text);
    return true;
}

static bool add_value(interact_data *parent, const char *key, const variant *value, int depth)
{
    enum variant_type type = variant_type_of(value);
    if (type >= TYPE_ARRAY && type <= TYPE_LAST_ARRAY)
        return add_items(interact_data_add_list(parent, key), value, depth);

    switch (type) {
    case TYPE_NULL:
        interact_data_add_null(parent, key);
        return true;
    case TYPE_BOOL:
        interact_data_add_bool(parent, key, variant_bool(value));
        return true;
    case TYPE_INT:
        interact_data_add_integer(parent, key, variant_int(value));
        return true;
    case TYPE_FLOAT:
        interact_data_add_number(parent, key, variant_float(value));
        return true;
    case TYPE_DICTIONARY:
        return add_members(interact_data_add_map(parent, key), value, depth);
    default:
        return add_text(parent, key, value);
    }
}

interact_data *data_of_dictionary(const variant *dictionary)
{
    interact_data *map = interact_data_create();
    if (add_members(map, dictionary, 0))
        return map;
    interact_data_destroy(map);
    return NULL;
}
