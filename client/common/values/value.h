/*
 * Every input, action and output is a path that holds one value. These are the types that such a
 * value can have, and the union that holds one.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum value_type {
    VALUE_BUTTON,
    VALUE_AXIS,
    VALUE_VEC2,
    VALUE_VEC3,
    VALUE_DELTA,
    VALUE_DELTA2,
    VALUE_POSE,
    VALUE_INTEGER,
    VALUE_TEXT,
    VALUE_POINTS,
    VALUE_TYPE_COUNT,
};

enum {
    VALUE_MAX_WIDTH = 7
};

/*
 * All zeros is at rest, in every type: a pose without a rotation is not tracked, and NULL is the
 * empty text. A button is the number 0 or 1. Whoever made a value owns its text or points.
 */
union value {
    double numbers[VALUE_MAX_WIDTH];
    int64_t integer;
    const char *text;
    struct {
        const float *coordinates; /* three for each point */
        size_t count;
    } points;
    void *memory; /* that holds the text or the points */
};

extern const union value value_rest;

/* Indexed by type, and ended by NULL. */
extern const char *const value_type_names[];

bool value_type_parse(const char *name, enum value_type *out_type);

/* How many of `numbers` the type uses. */
static inline size_t value_width(enum value_type type)
{
    static const unsigned char widths[VALUE_TYPE_COUNT] = {
        [VALUE_BUTTON] = 1, [VALUE_AXIS] = 1,   [VALUE_VEC2] = 2, [VALUE_VEC3] = 3,
        [VALUE_DELTA] = 1,  [VALUE_DELTA2] = 2, [VALUE_POSE] = 7,
    };
    return widths[type];
}

static inline bool value_is_delta(enum value_type type)
{
    return type == VALUE_DELTA || type == VALUE_DELTA2;
}

static inline const char *value_text(const union value *value)
{
    return value->text ? value->text : "";
}

static inline bool value_has_memory(enum value_type type)
{
    return type == VALUE_TEXT || type == VALUE_POINTS;
}

/* The bytes of its `memory`, for a type that has some. */
static inline size_t value_size(enum value_type type, const union value *value)
{
    if (type == VALUE_POINTS)
        return value->points.count * 3 * sizeof(float);
    if (!value->text)
        return 0;
    return strlen(value->text) + 1;
}

static inline bool value_equal(enum value_type type, const union value *a, const union value *b)
{
    if (type == VALUE_TEXT)
        return strcmp(value_text(a), value_text(b)) == 0;
    if (type == VALUE_POINTS) {
        if (a->points.count != b->points.count)
            return false;
        return a->points.count == 0 || memcmp(a->memory, b->memory, value_size(type, a)) == 0;
    }
    if (type == VALUE_INTEGER)
        return a->integer == b->integer;
    for (size_t i = 0; i < value_width(type); i++) {
        if (a->numbers[i] != b->numbers[i])
            return false;
    }
    return true;
}

static inline bool value_at_rest(enum value_type type, const union value *value)
{
    return value_equal(type, value, &value_rest);
}

static inline bool value_pose_is_tracked(const union value *pose)
{
    const double *rotation = &pose->numbers[3];
    return rotation[0] != 0 || rotation[1] != 0 || rotation[2] != 0 || rotation[3] != 0;
}

/* True if the path is the folder itself, or anything below it. */
static inline bool path_is_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0)
        return false;
    return path[length] == '/' || path[length] == '\0';
}

/* True for a path that belongs to the whole session and to no player, whether or not it exists. */
static inline bool path_is_shared(const char *path)
{
    return path_is_within(path, "/control") || path_is_within(path, "/node");
}
