#include "parameters.h"

#include <assert.h>

#include "spelling.h"
#include "utf8.h"

enum {
    MEBIBYTE = 1 << 20,
};

static bool reject(struct failure *failure, const char *name, const char *expected)
{
    return fail(failure, FAILURE_INVALID, "\"%s\" must be %s", name, expected);
}

static bool reject_missing(struct failure *failure, const char *name)
{
    return fail(failure, FAILURE_INVALID, "the parameter \"%s\" is missing", name);
}

static bool check_integer(const msgpack_object *object, const char *name, int lowest, int highest,
                          struct failure *failure)
{
    int64_t integer;
    if (object_to_integer(object, &integer) && integer >= lowest && integer <= highest)
        return true;
    return fail(failure, FAILURE_INVALID, "\"%s\" must be a whole number from %d to %d", name,
                lowest, highest);
}

static bool check_choice(const msgpack_object *object, const struct parameter *row,
                         struct failure *failure)
{
    for (size_t i = 0; object->type == MSGPACK_OBJECT_STR && row->choices[i]; i++) {
        if (string_is(object->via.str, row->choices[i]))
            return true;
    }
    reject(failure, row->name, "one of");
    failure_append(failure, ": %s", row->choices[0]);
    for (size_t i = 1; row->choices[i]; i++)
        failure_append(failure, ", %s", row->choices[i]);
    return false;
}

static bool reject_length(struct failure *failure, const char *name, size_t limit)
{
    if (limit % MEBIBYTE == 0)
        return fail(failure, FAILURE_LIMIT, "\"%s\" is longer than the limit of %zu MiB", name,
                    limit / MEBIBYTE);
    return fail(failure, FAILURE_LIMIT, "\"%s\" is longer than the limit of %zu bytes", name,
                limit);
}

static bool read_text(const struct parameters *parameters, const msgpack_object *object,
                      const char *name, size_t limit, const char **out_text)
{
    if (object->type != MSGPACK_OBJECT_STR)
        return reject(parameters->failure, name, "a string");
    msgpack_object_str string = object->via.str;
    if (string.size > limit)
        return reject_length(parameters->failure, name, limit);
    *out_text = object_to_text(object, parameters->zone);
    if (*out_text)
        return true;
    int line = utf8_line_at(string.ptr, utf8_valid_length(string.ptr, string.size));
    return fail(parameters->failure, FAILURE_INVALID,
                "\"%s\" must be UTF-8 without NUL bytes, which its line %d is not", name, line);
}

static bool read_file_name(const struct parameters *parameters, const struct parameter *row,
                           struct parameter_value *value)
{
    if (!read_text(parameters, value->object, row->name, MAX_NAME, &value->text))
        return false;
    assert(value->text);
    if (!name_is_file_name(value->text))
        return reject(parameters->failure, row->name, FILE_NAME_RULE);
    return true;
}

static bool check_count(size_t count, const struct parameter *row, struct failure *failure)
{
    if (count <= row->limit)
        return true;
    return fail(failure, FAILURE_LIMIT, "\"%s\" has more than the limit of %zu", row->name,
                row->limit);
}

static bool check_list(const msgpack_object *object, const struct parameter *row,
                       struct failure *failure)
{
    if (object->type != MSGPACK_OBJECT_ARRAY)
        return reject(failure, row->name, "an array");
    return check_count(object->via.array.size, row, failure);
}

static bool read_texts(const struct parameters *parameters, const struct parameter *row,
                       struct parameter_value *value)
{
    if (!check_list(value->object, row, parameters->failure))
        return false;
    const msgpack_object_array *list = &value->object->via.array;
    value->texts = msgpack_zone_malloc(parameters->zone, (list->size + 1) * sizeof *value->texts);
    if (!value->texts)
        abort(); /* out of memory, as in alloc.h */
    for (uint32_t i = 0; i < list->size; i++) {
        if (!read_text(parameters, &list->ptr[i], row->name, row->item_limit, &value->texts[i]))
            return false;
    }
    return true;
}

static bool check_map(const msgpack_object *object, const struct parameter *row,
                      struct failure *failure)
{
    static const char expected[] = "a map with strings for keys";
    if (object->type != MSGPACK_OBJECT_MAP)
        return reject(failure, row->name, expected);
    if (!check_count(object->via.map.size, row, failure))
        return false;
    for (uint32_t i = 0; i < object->via.map.size; i++) {
        if (object->via.map.ptr[i].key.type != MSGPACK_OBJECT_STR)
            return reject(failure, row->name, expected);
    }
    return true;
}

static bool read_value(const struct parameters *parameters, const struct parameter *row,
                       int player_count, struct parameter_value *value)
{
    const msgpack_object *object = value->object;
    struct failure *failure = parameters->failure;
    if (!object && row->is_required)
        return reject_missing(failure, row->name);
    if (!object)
        return true;

    switch (row->type) {
    case PARAMETER_BOOLEAN:
        if (object->type != MSGPACK_OBJECT_BOOLEAN)
            return reject(failure, row->name, "true or false");
        break;
    case PARAMETER_INTEGER:
        return check_integer(object, row->name, row->lowest, row->highest, failure);
    case PARAMETER_PLAYER:
        return check_integer(object, row->name, row->lowest, player_count, failure);
    case PARAMETER_NUMBER:
        if (!object_to_number(object, &(double){0}))
            return reject(failure, row->name, "a finite number");
        break;
    case PARAMETER_CHOICE:
        return check_choice(object, row, failure);
    case PARAMETER_TEXT:
        return read_text(parameters, object, row->name, row->limit, &value->text);
    case PARAMETER_FILE_NAME:
        return read_file_name(parameters, row, value);
    case PARAMETER_LIST:
        return check_list(object, row, failure);
    case PARAMETER_TEXTS:
        return read_texts(parameters, row, value);
    case PARAMETER_MAP:
        return check_map(object, row, failure);
    case PARAMETER_OTHER:
        break;
    }
    return true;
}

static bool reject_unknown(const struct parameters *parameters, msgpack_object_str name)
{
    char typed[MAX_NAME];
    string_copy(name, typed, sizeof typed);
    fail(parameters->failure, FAILURE_INVALID, "unknown parameter \"%s\"", typed);
    struct spelling spelling = {.typed = typed};
    for (size_t i = 0; i < parameters->count; i++)
        spelling_offer(&spelling, parameters->declared[i].name);
    spelling_suggest(&spelling, parameters->failure);
    return false;
}

static bool take_pair(struct parameters *parameters, const msgpack_object_kv *pair)
{
    if (pair->key.type != MSGPACK_OBJECT_STR)
        return fail(parameters->failure, FAILURE_INVALID, "a parameter's name must be a string");
    for (size_t i = 0; i < parameters->count; i++) {
        if (!string_is(pair->key.via.str, parameters->declared[i].name))
            continue;
        if (parameters->values[i].object)
            return fail(parameters->failure, FAILURE_INVALID, "a parameter is given twice");
        parameters->values[i].object = &pair->val;
        return true;
    }
    return reject_unknown(parameters, pair->key.via.str);
}

bool parameters_read(struct parameters *out_parameters, const struct parameter *declared,
                     const msgpack_object *map, int player_count, msgpack_zone *zone,
                     struct failure *failure)
{
    assert(map->type == MSGPACK_OBJECT_MAP);
    size_t count = 0;
    for (; declared && declared[count].name; count++) {
        assert(count < MAX_PARAMETERS);
        out_parameters->values[count] = (struct parameter_value){0};
    }
    out_parameters->declared = declared;
    out_parameters->count = count;
    out_parameters->zone = zone;
    out_parameters->failure = failure;

    /* Names are checked first, since a missing parameter is usually just misspelt. */
    for (uint32_t i = 0; i < map->via.map.size; i++) {
        if (!take_pair(out_parameters, &map->via.map.ptr[i]))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        struct parameter_value *value = &out_parameters->values[i];
        if (value->object && value->object->type == MSGPACK_OBJECT_NIL)
            value->object = NULL;
        if (!read_value(out_parameters, &declared[i], player_count, value))
            return false;
    }
    return true;
}

static size_t index_of(const struct parameters *parameters, const char *name)
{
    for (size_t i = 0; i < parameters->count; i++) {
        if (strcmp(parameters->declared[i].name, name) == 0)
            return i;
    }
    abort(); /* the handler has asked for a parameter that its method does not declare */
}

const msgpack_object *parameters_object(const struct parameters *parameters, const char *name)
{
    return parameters->values[index_of(parameters, name)].object;
}

bool parameters_has(const struct parameters *parameters, const char *name)
{
    return parameters_object(parameters, name) != NULL;
}

bool parameters_bool(const struct parameters *parameters, const char *name)
{
    size_t index = index_of(parameters, name);
    assert(parameters->declared[index].type == PARAMETER_BOOLEAN);
    const msgpack_object *object = parameters->values[index].object;
    if (!object)
        return parameters->declared[index].initial != 0;
    return object->via.boolean;
}

double parameters_number(const struct parameters *parameters, const char *name)
{
    size_t index = index_of(parameters, name);
    double number;
    if (!object_to_number(parameters->values[index].object, &number))
        return parameters->declared[index].initial;
    return number;
}

int parameters_integer(const struct parameters *parameters, const char *name)
{
    return (int)parameters_number(parameters, name);
}

int parameters_choice(const struct parameters *parameters, const char *name,
                      const char *const *names)
{
    size_t index = index_of(parameters, name);
    const msgpack_object *object = parameters->values[index].object;
    const char *initial = parameters->declared[index].choices[0];
    for (int i = 0; names[i]; i++) {
        if (object && string_is(object->via.str, names[i]))
            return i;
        if (!object && strcmp(initial, names[i]) == 0)
            return i;
    }
    abort(); /* the method declares a choice that its handler does not know */
}

const char *parameters_text(const struct parameters *parameters, const char *name)
{
    return parameters->values[index_of(parameters, name)].text;
}

const msgpack_object_map *parameters_map(const struct parameters *parameters, const char *name)
{
    const msgpack_object *object = parameters_object(parameters, name);
    if (!object)
        return NULL;
    assert(object->type == MSGPACK_OBJECT_MAP);
    return &object->via.map;
}

const msgpack_object_array *parameters_list(const struct parameters *parameters, const char *name)
{
    const msgpack_object *object = parameters_object(parameters, name);
    if (!object)
        return NULL;
    assert(object->type == MSGPACK_OBJECT_ARRAY);
    return &object->via.array;
}

const char **parameters_texts(const struct parameters *parameters, const char *name,
                              size_t *out_count)
{
    const struct parameter_value *value = &parameters->values[index_of(parameters, name)];
    *out_count = 0;
    if (value->texts)
        *out_count = value->object->via.array.size;
    return value->texts;
}

bool parameters_require(const struct parameters *parameters, const char *name)
{
    if (!parameters_has(parameters, name))
        return reject_missing(parameters->failure, name);
    return true;
}

bool parameters_check_as(struct parameters *parameters, const struct parameter *row)
{
    assert(row->type != PARAMETER_PLAYER);
    return read_value(parameters, row, 0, &parameters->values[index_of(parameters, row->name)]);
}

bool parameters_integer_within(struct parameters *parameters, const char *name, int lowest,
                               int highest, int *out_integer)
{
    const msgpack_object *object = parameters_object(parameters, name);
    if (!object)
        return true;
    if (!check_integer(object, name, lowest, highest, parameters->failure))
        return false;
    *out_integer = parameters_integer(parameters, name);
    return true;
}
