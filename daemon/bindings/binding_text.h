/* Reads the right side of a binding's line: "leftctrl + s, -thumbstick_right/y". */
#pragma once

#include "inputs.h"

enum {
    MAX_CHORD = 6
};

struct chord_input {
    struct input_address address;
    int half; /* 1 or -1 for one half of an axis; 0 for all of it */
};

/* Inputs joined by "+", or one alone. All but the last are modifiers. */
struct chord {
    struct chord_input inputs[MAX_CHORD];
    size_t count;
};

/* All zeros is an empty list. */
struct chord_list {
    struct chord *chords;
    size_t count;
    size_t capacity;
};

/* Appends the line's chords. One that names either key of a pair, such as "ctrl", becomes two. */
bool chord_list_parse(struct chord_list *list, const struct device_class *device_class,
                      const char *text, struct failure *failure);

void chord_list_finish(struct chord_list *list);
