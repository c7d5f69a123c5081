#include "parameters.h"

#include <assert.h>
#include <stdio.h>

#include "name_limits.h"
#include "spelling.h"
#include "utf8.h"

void parameters_init(struct parameters *parameters, const msgpack_object *map, msgpack_zone *zone,
                     struct failure *failure)
{
    parameters->map = map;
    /* So many cannot all be known, and the first that is not is among these. */
    if (map && map->via.map.size > MAX_PARAMETERS) {
        parameters->shortened = *map;
        parameters->shortened.via.map.size = MAX_PARAMETERS + 1;
        parameters->map = &parameters->shortened;
    }
    parameters->zone = zone;
    parameters->failure = failure;
    parameters->known_count = 0;
    parameters->found_count = 0;
}

static bool failed(const struct parameters *parameters)
{
    return parameters->failure->code != FAILURE_NONE;
}

static const msgpack_object *take(struct parameters *parameters, const char *key)
{
    assert(parameters->known_count < MAX_PARAMETERS);
    parameters->known[parameters->known_count++] = key;
    const msgpack_object *object = object_get(parameters->map, key);
    parameters->found_count += object != NULL;
    return object && object->type != MSGPACK_OBJECT_NIL && !failed(parameters) ? object : NULL;
}

static void reject(struct parameters *parameters, const char *key, const char *expected)
{
    fail(parameters->failure, FAILURE_INVALID, "\"%s\" must be %s", key, expected);
}

void parameters_require(struct parameters *parameters, const char *key)
{
    const msgpack_object *object = object_get(parameters->map, key);
    if ((!object || object->type == MSGPACK_OBJECT_NIL) && !failed(parameters))
        fail(parameters->failure, FAILURE_INVALID, "the parameter \"%s\" is missing", key);
}

bool parameters_bool(struct parameters *parameters, const char *key, bool fallback)
{
    const msgpack_object *object = take(parameters, key);
    if (object && object->type == MSGPACK_OBJECT_BOOLEAN)
        return object->via.boolean;
    if (object)
        reject(parameters, key, "true or false");
    return fallback;
}

int parameters_integer(struct parameters *parameters, const char *key, int lowest, int highest,
                       int fallback)
{
    const msgpack_object *object = take(parameters, key);
    int64_t integer;
    if (object_to_integer(object, &integer) && integer >= lowest && integer <= highest)
        return (int)integer;
    if (object)
        fail(parameters->failure, FAILURE_INVALID, "\"%s\" must be a whole number from %d to %d",
             key, lowest, highest);
    return fallback;
}

double parameters_number(struct parameters *parameters, const char *key, double fallback)
{
    const msgpack_object *object = take(parameters, key);
    double number;
    if (object_to_number(object, &number))
        return number;
    if (object)
        reject(parameters, key, "a finite number");
    return fallback;
}

int parameters_choice(struct parameters *parameters, const char *key, const char *const *choices)
{
    const msgpack_object *object = take(parameters, key);
    if (!object)
        return 0;
    for (int i = 0; object->type == MSGPACK_OBJECT_STR && choices[i]; i++) {
        if (string_is(object->via.str, choices[i]))
            return i;
    }
    reject(parameters, key, "one of");
    for (int i = 0; choices[i]; i++)
        failure_append(parameters->failure, "%s %s", i ? "," : ":", choices[i]);
    return 0;
}

static void reject_encoding(struct parameters *parameters, const char *key, msgpack_object_str text)
{
    int line = utf8_line_at(text.ptr, utf8_valid_length(text.ptr, text.size));
    reject(parameters, key, "UTF-8 without NUL bytes");
    failure_append(parameters->failure, ", which its line %d is not", line);
}

static const char *to_text(struct parameters *parameters, const char *key,
                           const msgpack_object *object, size_t max_length)
{
    if (object->type != MSGPACK_OBJECT_STR) {
        reject(parameters, key, "a string");
        return NULL;
    }
    if (object->via.str.size > max_length) {
        bool whole = max_length % (1 << 20) == 0;
        fail(parameters->failure, FAILURE_LIMIT, "\"%s\" is longer than the limit of %zu %s", key,
             whole ? max_length >> 20 : max_length, whole ? "MiB" : "bytes");
        return NULL;
    }
    const char *text = object_to_text(object, parameters->zone);
    if (!text)
        reject_encoding(parameters, key, object->via.str);
    return text;
}

const char *parameters_text(struct parameters *parameters, const char *key, size_t max_length)
{
    const msgpack_object *object = take(parameters, key);
    return object ? to_text(parameters, key, object, max_length) : NULL;
}

const char *parameters_file_name(struct parameters *parameters, const char *key)
{
    const char *name = parameters_text(parameters, key, MAX_NAME);
    if (!name || name_is_file_name(name))
        return name;
    reject(parameters, key, FILE_NAME_RULE);
    return NULL;
}

const msgpack_object *parameters_object(struct parameters *parameters, const char *key)
{
    return take(parameters, key);
}

static bool check_count(struct parameters *parameters, const char *key, size_t count,
                        size_t max_count)
{
    return count <= max_count || fail(parameters->failure, FAILURE_LIMIT,
                                      "\"%s\" has more than the limit of %zu", key, max_count);
}

const msgpack_object_map *parameters_map(struct parameters *parameters, const char *key,
                                         size_t max_count)
{
    const msgpack_object *object = take(parameters, key);
    bool valid = object && object->type == MSGPACK_OBJECT_MAP;
    if (valid && !check_count(parameters, key, object->via.map.size, max_count))
        return NULL;
    for (uint32_t i = 0; valid && i < object->via.map.size; i++)
        valid = object->via.map.ptr[i].key.type == MSGPACK_OBJECT_STR;
    if (object && !valid)
        reject(parameters, key, "a map with strings for keys");
    return valid ? &object->via.map : NULL;
}

const msgpack_object_array *parameters_list(struct parameters *parameters, const char *key,
                                            size_t max_count)
{
    const msgpack_object *object = take(parameters, key);
    if (object && object->type == MSGPACK_OBJECT_ARRAY)
        return check_count(parameters, key, object->via.array.size, max_count) ? &object->via.array
                                                                               : NULL;
    if (object)
        reject(parameters, key, "an array");
    return NULL;
}

const char **parameters_texts(struct parameters *parameters, const char *key, size_t max_length,
                              size_t max_count, size_t *out_count)
{
    const msgpack_object_array *list = parameters_list(parameters, key, max_count);
    *out_count = 0;
    if (!list)
        return NULL;
    const char **texts = msgpack_zone_malloc(parameters->zone, (list->size + 1) * sizeof *texts);
    for (uint32_t i = 0; texts && i < list->size; i++) {
        texts[i] = to_text(parameters, key, &list->ptr[i], max_length);
        if (!texts[i])
            return NULL;
    }
    *out_count = texts ? list->size : 0;
    return texts;
}

static bool is_known(const struct parameters *parameters, const msgpack_object *key)
{
    for (size_t i = 0; key->type == MSGPACK_OBJECT_STR && i < parameters->known_count; i++) {
        if (string_is(key->via.str, parameters->known[i]))
            return true;
    }
    return false;
}

/* An unknown parameter outranks other complaints: a missing one is usually just misspelt. */
bool parameters_check(struct parameters *parameters)
{
    const msgpack_object_map *map = &parameters->map->via.map;
    if (parameters->found_count == map->size)
        return !failed(parameters);

    for (uint32_t i = 0; i < map->size; i++) {
        const msgpack_object *key = &map->ptr[i].key;
        if (is_known(parameters, key))
            continue;
        if (key->type != MSGPACK_OBJECT_STR)
            return fail(parameters->failure, FAILURE_INVALID,
                        "a parameter's name must be a string");
        char typed[MAX_NAME];
        string_copy(key->via.str, typed, sizeof typed);
        fail(parameters->failure, FAILURE_INVALID, "unknown parameter \"%s\"", typed);
        struct spelling spelling = {.typed = typed};
        for (size_t known = 0; known < parameters->known_count; known++)
            spelling_offer(&spelling, parameters->known[known]);
        spelling_suggest(&spelling, parameters->failure);
        return false;
    }
    return fail(parameters->failure, FAILURE_INVALID, "a parameter is given twice");
}
