#include "value.h"

const union value value_rest;

const char *const value_type_names[] = {
    [VALUE_BUTTON] = "button",
    [VALUE_AXIS] = "axis",
    [VALUE_VEC2] = "vec2",
    [VALUE_VEC3] = "vec3",
    [VALUE_DELTA] = "delta",
    [VALUE_DELTA2] = "delta2",
    [VALUE_POSE] = "pose",
    [VALUE_INTEGER] = "integer",
    [VALUE_TEXT] = "text",
    [VALUE_POINTS] = "points",
    NULL,
};

bool value_type_parse(const char *name, enum value_type *out_type)
{
    for (enum value_type type = 0; value_type_names[type]; type++) {
        if (strcmp(name, value_type_names[type]) == 0) {
            *out_type = type;
            return true;
        }
    }
    return false;
}
