/* The classes and their inputs, for tools that would otherwise keep a list of their own. */
#include "key_names.h"
#include "labels.h"
#include "method_tables.h"

static bool class_list(struct call *call)
{
    writer_begin_list(call->result, NULL);
    for (size_t i = 0; device_class_at(i); i++) {
        const struct device_class *device_class = device_class_at(i);
        bool passive = true;
        for (size_t index = 0; index < device_class->input_count; index++)
            passive &= (device_class->inputs[index].flags & INPUT_PASSIVE) != 0;
        writer_begin_map(call->result, NULL);
        writer_text(call->result, "class", device_class->name);
        writer_bool(call->result, "by_guid", device_class->has_guid);
        writer_bool(call->result, "passive", passive);
        writer_end(call->result);
    }
    writer_end(call->result);
    return true;
}

static void write_labels(struct writer *result, const struct player *player,
                         const struct device *device, struct chord_input input)
{
    static const char *const keys[] = {"negative", "description", "positive"};
    bool has_halves = (input.input->type == VALUE_AXIS || input.input->type == VALUE_DELTA) &&
                      !(input.input->flags & INPUT_UNSIGNED);
    for (input.half = -has_halves; input.half <= has_halves; input.half++)
        writer_text(result, keys[input.half + 1],
                    device ? label_in_layout(player, device->layout, &input)
                           : label_description(player, &input));
}

static void write_inputs(struct writer *result, const struct player *player,
                         const struct device_class *device_class, const struct device *device)
{
    bool of_keys = strcmp(device_class->name, "keyboard") == 0;
    unsigned code = 0;
    writer_begin_list(result, NULL);
    for (size_t i = 0; i < device_class->input_count; i++) {
        const struct input *input = &device_class->inputs[i];
        if ((input->flags & INPUT_NAMED) && !(device && device->inputs[i].name))
            continue;
        if ((input->flags & INPUT_SPARE) && !(device && device->inputs[i].present))
            continue;
        const char *name = device ? device_input_name(device, (uint16_t)i) : input->name;
        writer_begin_map(result, NULL);
        writer_text(result, "input", name);
        writer_text(result, "type", value_type_names[input->type]);
        write_labels(result, player, device,
                     (struct chord_input){(char *)name, device_class, input, 0});
        if (input->flags & INPUT_PASSIVE)
            writer_bool(result, "passive", true);
        if (device)
            writer_bool(result, "present", device->inputs[i].present);
        /* Keys with names are in the order of their codes. */
        bool has_code = of_keys && !(input->flags & INPUT_SPARE);
        while (has_code && !key_name(code))
            code++;
        if (has_code)
            writer_integer(result, "code", code++);
        writer_end(result);
    }
    writer_end(result);
}

static bool input_list(struct call *call)
{
    const struct player *player = call_player(call);
    const char *class_name = parameters_text(call->parameters, "class");
    const char *id = parameters_text(call->parameters, "device");
    if (!class_name == !id)
        return fail(call->failure, FAILURE_INVALID, "give one of \"class\" and \"device\"");
    const struct placement *placement = id ? session_find_device(call->session, id) : NULL;
    if (id && !placement)
        return fail(call->failure, FAILURE_NOT_FOUND, "this session hears no device \"%s\"", id);
    const struct device *device = placement ? placement->device : NULL;
    const struct device_class *device_class =
        device ? device->device_class : device_class_find(class_name, call->failure);
    if (device_class)
        write_inputs(call->result, player, device_class, device);
    return device_class != NULL;
}

const struct method input_methods[] = {
    {"class.list", class_list},
    {"input.list", input_list},
    {0},
};
