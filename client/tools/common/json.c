#include "json.h"

#include <math.h>
#include <string.h>

#include "checked.h"
#include "text.h"

static json_t *list_to_json(const interact_data *list)
{
    json_t *json = checked(json_array());
    for (size_t i = 0; i < interact_data_count(list); i++)
        json_array_append_new(json, data_to_json(interact_data_at(list, i)));
    return json;
}

static json_t *map_to_json(const interact_data *map)
{
    json_t *json = checked(json_object());
    for (size_t i = 0; i < interact_data_count(map); i++) {
        const interact_data *member = interact_data_at(map, i);
        json_object_set_new(json, interact_data_key(member), data_to_json(member));
    }
    return json;
}

json_t *data_to_json(const interact_data *data)
{
    switch (interact_data_get_type(data)) {
    case INTERACT_DATA_BOOL:
        return json_boolean(interact_data_bool(data));
    case INTERACT_DATA_INTEGER:
        return json_integer(interact_data_integer(data));
    case INTERACT_DATA_NUMBER:
        if (!isfinite(interact_data_number(data)))
            return json_null();
        return json_real(interact_data_number(data));
    case INTERACT_DATA_TEXT:
        return json_string(interact_data_text(data));
    case INTERACT_DATA_LIST:
        return list_to_json(data);
    case INTERACT_DATA_MAP:
        return map_to_json(data);
    default:
        return json_null();
    }
}

static void add_json(interact_data *parent, const char *key, const json_t *json);

static void add_members(interact_data *parent, const json_t *json)
{
    if (!parent)
        return;
    for (size_t i = 0; i < json_array_size(json); i++)
        add_json(parent, NULL, json_array_get(json, i));
    for (void *at = json_object_iter((json_t *)json); at;
         at = json_object_iter_next((json_t *)json, at))
        add_json(parent, json_object_iter_key(at), json_object_iter_value(at));
}

static void add_json(interact_data *parent, const char *key, const json_t *json)
{
    if (json_is_object(json))
        add_members(interact_data_add_map(parent, key), json);
    else if (json_is_array(json))
        add_members(interact_data_add_list(parent, key), json);
    else if (json_is_string(json))
        interact_data_add_text(parent, key, json_string_value(json));
    else if (json_is_integer(json))
        interact_data_add_integer(parent, key, json_integer_value(json));
    else if (json_is_real(json))
        interact_data_add_number(parent, key, json_real_value(json));
    else if (json_is_boolean(json))
        interact_data_add_bool(parent, key, json_is_true(json));
    else
        interact_data_add_null(parent, key);
}

interact_data *json_to_data(const json_t *object)
{
    interact_data *data = checked(interact_data_create());
    add_members(data, object);
    return data;
}

json_t *event_to_json(const interact_event *event)
{
    json_t *line = data_to_json(interact_event_data(event));
    if (strcmp(interact_event_name(event), "change") == 0)
        json_object_del(line, "event");
    return line;
}

const char *member_text(const json_t *object, const char *key)
{
    return text_or(json_string_value(json_object_get(object, key)), "");
}

json_t *any_text_to_json(char *text)
{
    json_t *json = json_string(text);
    if (json)
        return json;
    for (char *c = text; *c; c++) {
        if ((unsigned char)*c > '~')
            *c = '?';
    }
    return json_string(text);
}

double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

int integer_at(const json_t *object, const char *key)
{
    return (int)json_integer_value(json_object_get(object, key));
}

bool flag_at(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

bool text_is(const json_t *object, const char *key, const char *text)
{
    return text && strcmp(member_text(object, key), text) == 0;
}

const json_t *find_by(const json_t *list, const char *key, const char *text)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        if (text_is(item, key, text))
            return item;
    }
    return NULL;
}

bool list_has_text(const json_t *list, const char *text)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *item = json_string_value(json_array_get(list, i));
        if (item && strcmp(item, text) == 0)
            return true;
    }
    return false;
}
