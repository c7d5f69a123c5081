#include "device_class.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdio.h>

#include "alloc.h"
#include "input_table.h"
#include "key_names.h"
#include "output_table.h"
#include "row_names.h"
#include "spelling.h"

/* Takes over the name. Named inputs are not in the index. */
static void add_input(struct device_class *device_class, struct input input)
{
    assert(device_class->input_count < INPUT_NONE);
    device_class->inputs = array_reserve(device_class->inputs, &device_class->input_capacity,
                                         device_class->input_count + 1, sizeof input);
    if (!(input.flags & INPUT_NAMED))
        name_map_add(&device_class->index, input.name, (uint32_t)device_class->input_count);
    device_class->inputs[device_class->input_count++] = input;
}

/* A row of the table of inputs, while its names are added to a class. */
struct input_expansion {
    struct device_class *device_class;
    const struct input_row *row;
    size_t row_start; /* the index of the row's first input */
};

/* A pair is followed by its x and its y. */
static void add_row_input(void *data, const char *name)
{
    const struct input_expansion *expansion = data;
    struct device_class *device_class = expansion->device_class;
    const struct input_row *row = expansion->row;
    size_t index = device_class->input_count;
    struct input input = {
        .name = alloc_text(name), .type = row->type, .flags = row->flags, .family = INPUT_NONE};
    if (row->flags & INPUT_HAT)
        input.family = (uint16_t)(index - (index - expansion->row_start) % HAT_DIRECTIONS);
    if (row->flags & INPUT_CODED)
        input.code = (uint16_t)(BTN_MOUSE + index - expansion->row_start);
    if (value_width(row->type) != 2) {
        add_input(device_class, input);
        return;
    }

    input.family = (uint16_t)index;
    add_input(device_class, input);
    input.type = row->type == VALUE_VEC2 ? VALUE_AXIS : VALUE_DELTA;
    for (const char *axis = "xy"; *axis; axis++) {
        input.name = alloc_format("%s/%c", name, *axis);
        add_input(device_class, input);
    }
}

/* Makes room for the inputs that each device names itself. */
static void add_placeholders(void *data, const char *stem)
{
    char name[MAX_NAME];
    snprintf(name, sizeof name, "%s/" ANY_INPUT_NAME, stem);
    for (int i = 0; i < NAMED_INPUTS; i++)
        add_row_input(data, name);
}

static void add_rows(struct device_class *device_class, const struct input_row *rows)
{
    for (const struct input_row *row = rows; row->lists[0]; row++) {
        struct input_expansion expansion = {device_class, row, device_class->input_count};
        if (row->flags & INPUT_NAMED)
            row_names_visit(row->lists, add_placeholders, &expansion);
        else
            row_names_visit(row->lists, add_row_input, &expansion);
    }
}

/* Keys that the kernel has no name for come last, by their codes. */
static void add_keys(struct device_class *device_class)
{
    struct input key = {.type = VALUE_BUTTON, .family = INPUT_NONE};
    for (unsigned code = 0; code < KEY_CNT; code++) {
        if (!key_name(code))
            continue;
        key.name = alloc_text(key_name(code));
        key.code = (uint16_t)code;
        add_input(device_class, key);
    }
    key.flags = INPUT_SPARE;
    for (unsigned code = KEY_ESC; code < KEY_CNT; code++) {
        if (key_name(code))
            continue;
        key.name = alloc_format("key/%u", code);
        key.code = (uint16_t)code;
        add_input(device_class, key);
    }
}

/* The rows of the table of outputs, while their names are added to a class. */
struct output_expansion {
    struct device_class *device_class;
    const struct output_row *row;
    size_t capacity; /* of the class's outputs */
    size_t *count_in_all_classes;
};

static void add_output(void *data, const char *name)
{
    struct output_expansion *expansion = data;
    assert(*expansion->count_in_all_classes < MAX_OUTPUTS);
    struct device_class *device_class = expansion->device_class;
    size_t index = device_class->output_count++;
    device_class->outputs = array_reserve(device_class->outputs, &expansion->capacity, index + 1,
                                          sizeof(struct output));
    char *path = alloc_format("/dev/%s/output/%s", device_class->name, name);
    struct output *output = &device_class->outputs[index];
    *output = (struct output){
        .device_class = device_class,
        .number = (*expansion->count_in_all_classes)++,
        .path = path,
        .name = path + strlen(path) - strlen(name),
        .kind = expansion->row->kind,
        .type = expansion->row->type,
        .lowest = expansion->row->lowest,
    };
    name_map_add(&device_class->output_index, output->name, (uint32_t)index);
}

static void add_outputs(struct device_class *device_class, size_t *count_in_all_classes)
{
    struct output_expansion expansion = {.device_class = device_class};
    expansion.count_in_all_classes = count_in_all_classes;
    for (size_t i = 0; i < output_row_count; i++) {
        expansion.row = &output_rows[i];
        if (strcmp(expansion.row->class_name, device_class->name) == 0)
            row_names_visit(expansion.row->lists, add_output, &expansion);
    }
}

static void build_class(struct device_class *device_class, const struct class_row *class_row)
{
    *device_class = (struct device_class){
        .name = class_row->name,
        .group = class_row->group,
        .has_guid = class_row->has_guid,
        .has_keys = class_row->rows == NULL,
        .leading_input = class_row->leading_input,
        .layout = class_row->layout,
        .hints = class_row->hints,
    };
    if (device_class->has_keys)
        add_keys(device_class);
    else
        add_rows(device_class, class_row->rows);
}

static struct device_class *build_classes(void)
{
    struct device_class *classes = alloc_zeroed(class_row_count, sizeof *classes);
    size_t output_count = 0;
    for (size_t i = 0; i < class_row_count; i++) {
        build_class(&classes[i], &class_rows[i]);
        add_outputs(&classes[i], &output_count);
    }
    return classes;
}

static void finish_class(struct device_class *device_class)
{
    name_map_finish(&device_class->index);
    name_map_finish(&device_class->output_index);
    for (size_t i = 0; i < device_class->input_count; i++)
        free(device_class->inputs[i].name);
    for (size_t i = 0; i < device_class->output_count; i++)
        free(device_class->outputs[i].path);
    free(device_class->inputs);
    free(device_class->outputs);
}

static void destroy_classes(struct device_class *classes)
{
    for (size_t i = 0; i < class_row_count; i++)
        finish_class(&classes[i]);
    free(classes);
}

/*
 * The classes last as long as the process, and any thread reads them without a lock. If two threads
 * build them at once, the first to finish wins.
 */
static const struct device_class *find_classes(void)
{
    static struct device_class *_Atomic classes;
    if (classes)
        return classes;
    struct device_class *own = build_classes();
    struct device_class *none = NULL;
    if (!atomic_compare_exchange_strong(&classes, &none, own))
        destroy_classes(own);
    return classes;
}

const struct device_class *device_class_at(size_t index)
{
    if (index >= class_row_count)
        return NULL;
    return &find_classes()[index];
}

static void explain_unknown_class(const char *name, struct failure *failure)
{
    fail(failure, FAILURE_INVALID, "\"%.128s\" is not a device class", name);
    struct spelling spelling = {.typed = name};
    for (size_t i = 0; i < class_row_count; i++)
        spelling_offer(&spelling, class_rows[i].name);
    spelling_suggest(&spelling, failure);
    if (spelling.nearest)
        return;
    failure_append(failure, "; choose from: %s", class_rows[0].name);
    for (size_t i = 1; i < class_row_count; i++)
        failure_append(failure, ", %s", class_rows[i].name);
}

const struct device_class *device_class_find(const char *name, struct failure *failure)
{
    for (size_t i = 0; i < class_row_count; i++) {
        if (strcmp(class_rows[i].name, name) == 0)
            return &find_classes()[i];
    }
    if (failure)
        explain_unknown_class(name, failure);
    return NULL;
}
