/*
 * Finds an input by its name or by its path, such as /dev/gamepad/input/a. Wherever a function
 * takes a failure, that may be NULL.
 */
#pragma once

#include "device_class.h"

/* One path under /dev. */
struct input_address {
    const struct device_class *device_class;
    char unit[MAX_NAME + 1]; /* a GUID, a device's name, or what a named input is called */
    uint16_t index;
};

static inline const struct input *input_at(const struct input_address *address)
{
    return &address->device_class->inputs[address->index];
}

/* Whether the input is a pair, or the x or y of one. */
static inline bool input_in_pair(const struct input *input)
{
    return input->family != INPUT_NONE && !(input->flags & INPUT_HAT);
}

/* True if its value lasts for one report only, so that there is no state to keep or to merge. */
static inline bool input_is_fleeting(const struct input *input)
{
    return value_is_delta(input->type) || (input->flags & INPUT_MESSAGE);
}

/*
 * For a pair that is another way to read some control, as a flick is of a stick, returns the path
 * that stands for that control. Else NULL.
 */
const char *input_shared_control(const struct input *pair);

/* Returns INPUT_NONE for an unknown name, which needs no terminator. */
uint16_t input_find(const struct device_class *device_class, const char *name, size_t length,
                    struct failure *failure);

/*
 * For a name such as "command/jump", returns the first of the inputs that could be called so, and
 * where the chosen part of the name starts. Else INPUT_NONE.
 */
uint16_t input_find_named(const struct device_class *device_class, const char *name, size_t length,
                          size_t *out_start);

/* Reads what follows "/dev/CLASS/input/". */
bool input_parse(const struct device_class *device_class, const char *name,
                 struct input_address *out_address, struct failure *failure);

/* Reads a whole path. */
bool input_parse_path(const char *path, struct input_address *out_address, struct failure *failure);

/* The same, without a failure. */
bool input_find_path(const char *path, struct input_address *out_address);

void input_format_path(const struct input_address *address, char out_path[MAX_PATH_LENGTH]);

/* Whether the text is GUID_LENGTH hexadecimal digits in lower case. */
bool is_guid(const char *text);

/* Returns how much of the text could be a GUID or a device's name. */
size_t unit_length(const char *text);
