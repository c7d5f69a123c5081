/* The table of device classes and their inputs. device_class.c expands its rows. */
#pragma once

#include "device_class.h"

/*
 * A row stands for every name made of one word of each of its lists, whose words are separated by
 * spaces. A list such as "#64" counts from 0 to 63, and "#17-64" from 17 to 64. A pair gets its x
 * and y by itself, and a named input its last segment from the device.
 */
struct input_row {
    const char *lists[4];
    enum value_type type;
    unsigned flags;
};

struct class_row {
    const char *name;
    enum device_group group;
    bool has_guid;
    const struct input_row *rows; /* ended by an empty one; NULL for the kernel's keys */

    /*
     * For a class whose devices differ, and can have descriptions; else NULL. A device that is
     * added with this input stands for a player. In GROUP_NONE, one without it is an add-on.
     */
    const char *leading_input;

    const char *layout; /* the labels for a device that names no layout; may be NULL */
    struct class_hints hints;
};

extern const struct class_row class_rows[];
extern const size_t class_row_count;
