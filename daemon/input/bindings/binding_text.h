/*
 * Reads and writes the value of a binding's line, such as "ctrl + s, x hold 1.5, a & b". That is a
 * list of chords, any of which works the action.
 */
#pragma once

#include "chord.h"

/*
 * Appends the line's chords. One that names either key of a pair, such as "ctrl", becomes two.
 * Without a class, each input starts with its own: "keyboard/f13".
 */
bool chord_list_parse(struct chord_list *list, const struct device_class *device_class,
                      const char *text, struct failure *failure);

/* These return what a user would write in that class's section, for the caller to free. */
char *chord_list_format(const struct chord_list *list, const struct device_class *device_class);
char *chord_format(const struct chord *chord, const struct device_class *device_class);
