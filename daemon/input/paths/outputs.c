#include "outputs.h"

#include <assert.h>
#include <math.h>

#include "alloc.h"
#include "output_table.h"
#include "row_names.h"
#include "spelling.h"

static const double RANGE_TOLERANCE = 0.01;

struct expansion {
    struct device_class *device_class;
    const struct output_row *row;
    size_t capacity;
};

static void add_output(void *data, const char *name)
{
    static size_t count;
    assert(count < MAX_OUTPUTS);
    struct expansion *expansion = data;
    const struct output_row *row = expansion->row;
    struct device_class *device_class = expansion->device_class;
    size_t index = device_class->output_count++;
    char *path = alloc_format("/dev/%s/output/%s", device_class->name, name);
    name = path + strlen(path) - strlen(name);
    device_class->outputs = array_reserve(device_class->outputs, &expansion->capacity, index + 1,
                                          sizeof(struct output));
    device_class->outputs[index] =
        (struct output){device_class, count++, path, name, row->kind, row->type, row->lowest};
    name_map_add(&device_class->output_index, name, (uint32_t)index);
}

void outputs_build(struct device_class *device_class)
{
    struct expansion expansion = {.device_class = device_class};
    for (size_t i = 0; i < output_row_count; i++) {
        expansion.row = &output_rows[i];
        if (strcmp(expansion.row->class_name, device_class->name) == 0)
            row_names_visit(expansion.row->lists, add_output, &expansion);
    }
}

const struct output *output_find(const struct device_class *device_class, const char *name,
                                 struct failure *failure)
{
    uint32_t index;
    if (name_map_find(&device_class->output_index, name, strlen(name), &index))
        return &device_class->outputs[index];
    if (failure) {
        fail(failure, FAILURE_NOT_FOUND, "\"%.128s\" is not a %s output that can be set", name,
             device_class->name);
        struct spelling spelling = {.typed = name};
        for (size_t i = 0; i < device_class->output_count; i++)
            spelling_offer(&spelling, device_class->outputs[i].name);
        spelling_suggest(&spelling, failure);
    }
    return NULL;
}

enum {
    CLASS_NAME_SIZE = 32
};

/* Returns the output's name, or NULL. */
static const char *split(const char *path, char out_class[CLASS_NAME_SIZE])
{
    int name_start = 0;
    bool matches = sscanf(path, "/dev/%31[^/]/output/%n", out_class, &name_start) == 1;
    return matches && name_start ? path + name_start : NULL;
}

bool path_is_for_output(const char *path)
{
    return split(path, (char[CLASS_NAME_SIZE]){0}) != NULL;
}

const struct output *output_find_path(const char *path, struct failure *failure)
{
    char class_name[CLASS_NAME_SIZE];
    const char *name = split(path, class_name);
    if (!name && failure)
        fail(failure, FAILURE_INVALID,
             "\"%.512s\" is not an output; those look like /dev/CLASS/output/NAME", path);
    const struct device_class *device_class = name ? device_class_find(class_name, failure) : NULL;
    return device_class ? output_find(device_class, name, failure) : NULL;
}

bool output_check_value(const struct output *output, const union value *value,
                        struct failure *failure)
{
    for (size_t i = 0; i < value_width(output->type); i++) {
        double number = value->numbers[i];
        if (number < output->lowest - RANGE_TOLERANCE || number > 1 + RANGE_TOLERANCE)
            return fail(failure, FAILURE_INVALID, "\"%s\" must be from %g to 1, not %g",
                        output->path, output->lowest, number);
    }
    return true;
}

union value output_scale(const struct output *output, union value value, double factor)
{
    for (size_t i = 0; i < value_width(output->type); i++)
        value.numbers[i] = fmin(fmax(value.numbers[i] * factor, output->lowest), 1);
    return value;
}
