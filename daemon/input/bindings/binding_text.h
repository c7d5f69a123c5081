/*
 * Reads and writes the value of a binding's line, such as "leftctrl + s, -thumbstick_right/y". That
 * is a list of chords, any of which works the action.
 */
#pragma once

#include "inputs.h"

enum {
    MAX_CHORD = 6
};

struct chord_input {
    char *path; /* a chord in a list owns it */
    const struct device_class *device_class;
    const struct input *input;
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

/*
 * Appends the line's chords. One that names either key of a pair, such as "ctrl", becomes two.
 * Without a class, each input starts with its own: "keyboard/f13".
 */
bool chord_list_parse(struct chord_list *list, const struct device_class *device_class,
                      const char *text, struct failure *failure);

/* Copies the chord's paths. */
void chord_list_add(struct chord_list *list, const struct chord *chord);

/* Returns the list as a user would write it in that class's section, for the caller to free. */
char *chord_list_format(const struct chord_list *list, const struct device_class *device_class);

void chord_list_finish(struct chord_list *list);

static inline const struct chord_input *chord_last(const struct chord *chord)
{
    return &chord->inputs[chord->count - 1];
}

/* Returns the pair that an input belongs to, or with `member` 1 or 2, that pair's x or y. */
struct chord_input chord_input_in_pair(const struct chord_input *input, int member,
                                       char out_path[MAX_PATH_LENGTH]);
