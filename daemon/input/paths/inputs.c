#include "inputs.h"

#include <stdio.h>

#include "alloc.h"
#include "input_table.h"
#include "key_names.h"
#include "outputs.h"
#include "row_names.h"
#include "spelling.h"

static const char ANY_NAME[] = "NAME";

/* Takes over the name. Named inputs are not in the index. */
static void add_input(struct device_class *device_class, struct input input)
{
    device_class->inputs = array_reserve(device_class->inputs, &device_class->input_capacity,
                                         device_class->input_count + 1, sizeof input);
    if (!(input.flags & INPUT_NAMED))
        name_map_add(&device_class->index, input.name, (uint32_t)device_class->input_count);
    device_class->inputs[device_class->input_count++] = input;
}

struct expansion {
    struct device_class *device_class;
    const struct input_row *row;
    size_t row_start;
};

static void add_named(void *data, const char *name)
{
    const struct expansion *expansion = data;
    struct device_class *device_class = expansion->device_class;
    const struct input_row *row = expansion->row;
    size_t index = device_class->input_count;
    struct input input = {alloc_text(name), row->type, row->flags, INPUT_NONE};
    if (row->flags & INPUT_HAT)
        input.family = (uint16_t)(index - (index - expansion->row_start) % HAT_DIRECTIONS);
    if (value_width(row->type) == 2)
        input.family = (uint16_t)index;
    add_input(device_class, input);

    if (value_width(row->type) == 2) {
        input.type = row->type == VALUE_VEC2 ? VALUE_AXIS : VALUE_DELTA;
        for (const char *axis = "xy"; *axis; axis++) {
            input.name = alloc_format("%s/%c", name, *axis);
            add_input(device_class, input);
        }
    }
}

static void add_unnamed(void *data, const char *stem)
{
    char name[MAX_NAME];
    snprintf(name, sizeof name, "%s/%s", stem, ANY_NAME);
    for (int i = 0; i < NAMED_INPUTS; i++)
        add_named(data, name);
}

/* Those that the kernel has no name for come last, by their codes. */
static void add_keys(struct device_class *device_class)
{
    for (unsigned code = 0; code < KEY_CNT; code++) {
        if (key_name(code))
            add_input(device_class,
                      (struct input){alloc_text(key_name(code)), VALUE_BUTTON, 0, INPUT_NONE});
    }
    for (unsigned code = KEY_ESC; code < KEY_CNT; code++) {
        if (!key_name(code))
            add_input(device_class, (struct input){alloc_format("key/%u", code), VALUE_BUTTON,
                                                   INPUT_SPARE, INPUT_NONE});
    }
}

static void build_class(struct device_class *device_class, const struct class_row *class_row)
{
    device_class->name = class_row->name;
    device_class->group = class_row->group;
    device_class->has_guid = class_row->has_guid;
    device_class->leading_input = class_row->leading_input;
    device_class->layout = class_row->layout;
    for (const struct input_row *row = class_row->rows; row && row->lists[0]; row++)
        row_names_visit(row->lists, row->flags & INPUT_NAMED ? add_unnamed : add_named,
                        &(struct expansion){device_class, row, device_class->input_count});
    outputs_build(device_class);
    if (!class_row->rows)
        add_keys(device_class);
}

static struct device_class *classes;

/* Before there are threads, which all read them. */
__attribute__((constructor)) static void build_classes(void)
{
    classes = alloc_zeroed(class_row_count, sizeof *classes);
    for (size_t i = 0; i < class_row_count; i++)
        build_class(&classes[i], &class_rows[i]);
}

const struct device_class *device_class_at(size_t index)
{
    return index < class_row_count ? &classes[index] : NULL;
}

const struct device_class *device_class_find(const char *name, struct failure *failure)
{
    for (size_t i = 0; i < class_row_count; i++) {
        if (strcmp(class_rows[i].name, name) == 0)
            return device_class_at(i);
    }
    if (failure) {
        fail(failure, FAILURE_INVALID, "\"%.128s\" is not a device class", name);
        struct spelling spelling = {.typed = name};
        for (size_t i = 0; i < class_row_count; i++)
            spelling_offer(&spelling, class_rows[i].name);
        spelling_suggest(&spelling, failure);
        for (size_t i = 0; !spelling.nearest && i < class_row_count; i++)
            failure_append(failure, "%s%s", i ? ", " : "; choose from: ", class_rows[i].name);
    }
    return NULL;
}

uint16_t input_find(const struct device_class *device_class, const char *name, size_t length,
                    struct failure *failure)
{
    uint32_t index;
    if (name_map_find(&device_class->index, name, length, &index))
        return (uint16_t)index;
    if (failure) {
        char typed[MAX_NAME + 1];
        snprintf(typed, sizeof typed, "%.*s", length < MAX_NAME ? (int)length : MAX_NAME, name);
        fail(failure, FAILURE_INVALID, "\"%s\" is not a %s input", typed, device_class->name);
        struct spelling spelling = {.typed = typed};
        for (size_t i = 0; i < device_class->input_count; i++)
            spelling_offer(&spelling, device_class->inputs[i].name);
        spelling_suggest(&spelling, failure);
    }
    return INPUT_NONE;
}

/* That of "command/" in "command/NAME". */
static size_t stem_length(const struct input *input)
{
    return strlen(input->name) - strlen(ANY_NAME);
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
            return unit_length(chosen) == length - stem ? (uint16_t)i : INPUT_NONE;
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
    return length <= MAX_NAME ? length : 0;
}

bool input_parse(const struct device_class *device_class, const char *name,
                 struct input_address *out_address, struct failure *failure)
{
    *out_address = (struct input_address){.device_class = device_class};
    if (device_class->has_guid) {
        size_t length = unit_length(name);
        if (length == 0 || name[length] != '/' ||
            input_find(device_class, name, strlen(name), NULL) != INPUT_NONE)
            return failure && fail(failure, FAILURE_INVALID,
                                   "\"%.128s\" must start with a joystick's GUID or name, as in "
                                   "GUID/button/0; `interactctl devices` shows it",
                                   name);
        memcpy(out_address->unit, name, length);
        name += length + 1;
    }
    out_address->index = input_find(device_class, name, strlen(name), NULL);
    if (out_address->index != INPUT_NONE)
        return true;
    size_t start;
    out_address->index = input_find_named(device_class, name, strlen(name), &start);
    if (out_address->index != INPUT_NONE)
        snprintf(out_address->unit, sizeof out_address->unit, "%s", name + start);
    else
        input_find(device_class, name, strlen(name), failure);
    return out_address->index != INPUT_NONE;
}

bool input_parse_path(const char *path, struct input_address *out_address, struct failure *failure)
{
    char class_name[32];
    int name_start = 0;
    if (sscanf(path, "/dev/%31[^/]/input/%n", class_name, &name_start) != 1 || name_start == 0)
        return failure &&
               fail(failure, FAILURE_INVALID,
                    "\"%.512s\" is not an input; those look like /dev/CLASS/input/NAME", path);
    const struct device_class *device_class = device_class_find(class_name, failure);
    return device_class && input_parse(device_class, path + name_start, out_address, failure);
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
    else
        snprintf(out_path, MAX_PATH_LENGTH, "/dev/%s/input/%s%s%s", address->device_class->name,
                 address->unit, address->unit[0] ? "/" : "", input->name);
}
