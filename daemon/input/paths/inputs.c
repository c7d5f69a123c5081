#include "inputs.h"

#include <assert.h>
#include <stdio.h>

#include "spelling.h"

uint16_t input_find(const struct device_class *device_class, const char *name, size_t length,
                    struct failure *failure)
{
    uint32_t index;
    if (name_map_find(&device_class->index, name, length, &index))
        return (uint16_t)index;
    if (!failure)
        return INPUT_NONE;

    if (length > MAX_NAME)
        length = MAX_NAME;
    char typed[MAX_NAME + 1];
    snprintf(typed, sizeof typed, "%.*s", (int)length, name);
    fail(failure, FAILURE_INVALID, "\"%s\" is not a %s input", typed, device_class->name);
    struct spelling spelling = {.typed = typed};
    for (size_t i = 0; i < device_class->input_count; i++)
        spelling_offer(&spelling, device_class->inputs[i].name);
    spelling_suggest(&spelling, failure);
    return INPUT_NONE;
}

const char *input_shared_control(const struct input *pair)
{
    static const char *const controls[][2] = {
        {"flick_left", "/dev/gamepad/input/thumbstick_left"},
        {"flick_right", "/dev/gamepad/input/thumbstick_right"},
        {"touchpad/stick", "/dev/gamepad/input/touchpad/move"},
    };
    for (size_t i = 0; i < sizeof controls / sizeof *controls; i++) {
        if (strcmp(pair->name, controls[i][0]) == 0)
            return controls[i][1];
    }
    return NULL;
}

/* Returns the length of "command/" for "command/NAME". */
static size_t stem_length(const struct input *input)
{
    assert(input->flags & INPUT_NAMED);
    return strlen(input->name) - strlen(ANY_INPUT_NAME);
}

uint16_t input_find_named(const struct device_class *device_class, const char *name, size_t length,
                          size_t *out_start)
{
    for (size_t i = 0; i < device_class->input_count; i++) {
        const struct input *input = &device_class->inputs[i];
        if (!(input->flags & INPUT_NAMED))
            continue;
        size_t stem = stem_length(input);
        if (length > stem && length <= MAX_NAME && memcmp(name, input->name, stem) == 0) {
            char chosen[MAX_NAME + 1] = {0};
            memcpy(chosen, name + stem, length - stem);
            *out_start = stem;
            if (unit_length(chosen) != length - stem)
                return INPUT_NONE;
            return (uint16_t)i;
        }
        i += NAMED_INPUTS - 1;
    }
    return INPUT_NONE;
}

bool is_guid(const char *text)
{
    return strspn(text, "0123456789abcdef") == GUID_LENGTH && !text[GUID_LENGTH];
}

size_t unit_length(const char *text)
{
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_-");
    if (length > MAX_NAME)
        return 0;
    return length;
}

/* Reads the "GUID/" that starts a joystick's input, and returns what follows it; or NULL. */
static const char *parse_unit(const char *name, struct input_address *address,
                              struct failure *failure)
{
    size_t length = unit_length(name);
    bool has_unit = length > 0 && name[length] == '/' &&
                    input_find(address->device_class, name, strlen(name), NULL) == INPUT_NONE;
    if (has_unit) {
        memcpy(address->unit, name, length);
        return name + length + 1;
    }
    if (failure)
        fail(failure, FAILURE_INVALID,
             "\"%.128s\" must start with a joystick's GUID or name, as in "
             "GUID/button/0; `interactctl devices` shows it",
             name);
    return NULL;
}

bool input_parse(const struct device_class *device_class, const char *name,
                 struct input_address *out_address, struct failure *failure)
{
    *out_address = (struct input_address){.device_class = device_class};
    if (device_class->has_guid) {
        name = parse_unit(name, out_address, failure);
        if (!name)
            return false;
    }
    out_address->index = input_find(device_class, name, strlen(name), NULL);
    if (out_address->index != INPUT_NONE)
        return true;
    size_t start;
    out_address->index = input_find_named(device_class, name, strlen(name), &start);
    if (out_address->index == INPUT_NONE) {
        input_find(device_class, name, strlen(name), failure); /* for its message */
        return false;
    }
    snprintf(out_address->unit, sizeof out_address->unit, "%s", name + start);
    return true;
}

bool input_parse_path(const char *path, struct input_address *out_address, struct failure *failure)
{
    char class_name[32];
    int name_start = 0;
    if (sscanf(path, "/dev/%31[^/]/input/%n", class_name, &name_start) != 1 || name_start == 0) {
        if (failure)
            fail(failure, FAILURE_INVALID,
                 "\"%.512s\" is not an input; those look like /dev/CLASS/input/NAME", path);
        return false;
    }
    const struct device_class *device_class = device_class_find(class_name, failure);
    if (!device_class)
        return false;
    return input_parse(device_class, path + name_start, out_address, failure);
}

bool input_find_path(const char *path, struct input_address *out_address)
{
    return input_parse_path(path, out_address, NULL);
}

void input_format_path(const struct input_address *address, char out_path[MAX_PATH_LENGTH])
{
    const struct input *input = input_at(address);
    if (input->flags & INPUT_NAMED)
        snprintf(out_path, MAX_PATH_LENGTH, "/dev/%s/input/%.*s%s", address->device_class->name,
                 (int)stem_length(input), input->name, address->unit);
    else if (address->unit[0])
        snprintf(out_path, MAX_PATH_LENGTH, "/dev/%s/input/%s/%s", address->device_class->name,
                 address->unit, input->name);
    else
        snprintf(out_path, MAX_PATH_LENGTH, "/dev/%s/input/%s", address->device_class->name,
                 input->name);
}
