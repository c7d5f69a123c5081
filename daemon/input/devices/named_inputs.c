#include "named_inputs.h"

#include "alloc.h"

uint16_t named_input_place(const struct device *device, uint16_t first, const char *name,
                           size_t length)
{
    for (int index = first; index < first + NAMED_INPUTS; index++) {
        const char *taken = device->inputs[index].name;
        if (!taken || (strlen(taken) == length && memcmp(taken, name, length) == 0))
            return (uint16_t)index;
    }
    return INPUT_NONE;
}

uint16_t named_input_declare(struct device *device, uint16_t first, const char *name,
                             struct failure *failure)
{
    uint16_t index = named_input_place(device, first, name, strlen(name));
    if (index == INPUT_NONE) {
        fail(failure, FAILURE_LIMIT, "past the limit of %d inputs like \"%s\"", NAMED_INPUTS,
             device->device_class->inputs[first].name);
        return INPUT_NONE;
    }
    if (!device->inputs[index].name)
        device->inputs[index].name = alloc_text(name);
    return index;
}

bool device_has_named_inputs(const struct device *device)
{
    for (size_t i = 0; i < device->device_class->input_count; i++) {
        if (device->inputs[i].name)
            return true;
    }
    return false;
}
