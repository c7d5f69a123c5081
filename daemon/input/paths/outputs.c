#include "outputs.h"

#include <math.h>
#include <stdio.h>

#include "spelling.h"

static const double RANGE_TOLERANCE = 0.01;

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

/* Splits /dev/CLASS/output/NAME. Returns the name, or NULL for any other path. */
static const char *split(const char *path, char out_class[CLASS_NAME_SIZE])
{
    int name_start = 0;
    bool matches = sscanf(path, "/dev/%31[^/]/output/%n", out_class, &name_start) == 1;
    if (!matches || name_start == 0)
        return NULL;
    return path + name_start;
}

bool path_is_for_output(const char *path)
{
    char class_name[CLASS_NAME_SIZE];
    return split(path, class_name) != NULL;
}

const struct output *output_find_path(const char *path, struct failure *failure)
{
    char class_name[CLASS_NAME_SIZE];
    const char *name = split(path, class_name);
    if (!name) {
        if (failure)
            fail(failure, FAILURE_INVALID,
                 "\"%.512s\" is not an output; those look like /dev/CLASS/output/NAME", path);
        return NULL;
    }
    const struct device_class *device_class = device_class_find(class_name, failure);
    if (!device_class)
        return NULL;
    return output_find(device_class, name, failure);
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
