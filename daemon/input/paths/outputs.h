/*
 * The outputs of devices that a game can set, such as lights and a wheel's force. Motors are not
 * among them, since those follow the game's haptics.
 */
#pragma once

#include "inputs.h"
#include "name_limits.h"

enum output_kind {
    OUTPUT_FORCE, /* scaled by the player's strength of haptics; 0 while no game drives it */
    OUTPUT_PUSH,  /* a force that moves things, and so lapses unless the game goes on setting it */
    OUTPUT_LIGHT, /* the device's own while no game drives it */
};

struct output {
    const struct device_class *device_class;
    size_t number; /* among those of all classes */
    char *path;
    const char *name; /* the end of the path, relative to the class */
    enum output_kind kind;
    enum value_type type;
    double lowest;
};

/* These return NULL for an unknown name or path. The failure may be NULL. */
const struct output *output_find(const struct device_class *device_class, const char *name,
                                 struct failure *failure);
const struct output *output_find_path(const char *path, struct failure *failure);

/* Whether the path lies under /dev/CLASS/output, even if there is no such output. */
bool path_is_for_output(const char *path);

/* Whether the value lies in the output's range, give or take rounding. */
bool output_check_value(const struct output *output, const union value *value,
                        struct failure *failure);

/* Multiplies a value, and keeps it in the range. */
union value output_scale(const struct output *output, union value value, double factor);
