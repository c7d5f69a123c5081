/*
 * The table of what a game can set on the devices of each class. device_class.c expands its rows.
 */
#pragma once

#include "outputs.h"

/* The lists are as in the table of inputs. The type is a button, an axis, a vec2 or a vec3. */
struct output_row {
    const char *class_name;
    const char *lists[4];
    enum output_kind kind;
    enum value_type type;
    double lowest; /* of each number; the highest is 1 */
};

extern const struct output_row output_rows[];
extern const size_t output_row_count;
