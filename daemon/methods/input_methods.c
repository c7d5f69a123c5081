/*
 * class.list, input.list and key.list, which tell tools what classes and inputs there are, so that
 * no tool needs a list of its own.
 */
#include "key_names.h"
#include "labels.h"
#include "method_tables.h"

static bool has_only_passive_inputs(const struct device_class *device_class)
{
    for (size_t i = 0; i < device_class->input_count; i++) {
        if (!(device_class->inputs[i].flags & INPUT_PASSIVE))
            return false;
    }
    return true;
}

static void write_class(struct writer *result, const struct device_class *device_class)
{
    const struct class_hints *hints = &device_class->hints;
    writer_begin_map(result, NULL);
    writer_text(result, "class", device_class->name);
    writer_bool(result, "by_guid", device_class->has_guid);
    writer_bool(result, "passive", has_only_passive_inputs(device_class));
    writer_bool(result, "keys", device_class->has_keys);
    writer_bool(result, "common", hints->common);
    writer_bool(result, "window", hints->window);
    writer_bool(result, "may_duplicate", hints->may_duplicate);
    if (hints->label)
        writer_text(result, "label", hints->label);
    if (hints->picture)
        writer_text(result, "picture", hints->picture);
    writer_end(result);
}

static bool class_list(struct call *call)
{
    writer_begin_list(call->result, NULL);
    for (size_t i = 0; device_class_at(i); i++)
        write_class(call->result, device_class_at(i));
    writer_end(call->result);
    return true;
}

/* Without a device, the labels are those that the player's prompts have. */
static void write_label(struct writer *result, const struct player *player,
                        const struct device *device, const struct chord_input *input)
{
    static const struct {
        const char *words;
        const char *picture;
    } keys_by_half[] = {
        {"negative", "negative_picture"},
        {"description", "picture"},
        {"positive", "positive_picture"},
    };
    const char *layout = label_layout(player, input->device_class);
    if (device)
        layout = device->layout;
    writer_text(result, keys_by_half[input->half + 1].words,
                label_in_layout(player, layout, input));
    writer_text(result, keys_by_half[input->half + 1].picture,
                label_picture_in_layout(player, layout, input));
}

static void write_labels(struct writer *result, const struct player *player,
                         const struct device *device, struct chord_input input)
{
    bool has_halves = (input.input->type == VALUE_AXIS || input.input->type == VALUE_DELTA) &&
                      !(input.input->flags & INPUT_UNSIGNED);
    if (!has_halves) {
        write_label(result, player, device, &input);
        return;
    }
    for (input.half = -1; input.half <= 1; input.half++)
        write_label(result, player, device, &input);
}

static void write_inputs(struct writer *result, const struct player *player,
                         const struct device_class *device_class, const struct device *device)
{
    unsigned code = 0;
    writer_begin_list(result, NULL);
    for (size_t i = 0; i < device_class->input_count; i++) {
        const struct input *input = &device_class->inputs[i];
        if ((input->flags & INPUT_NAMED) && !(device && device->inputs[i].name))
            continue;
        if ((input->flags & INPUT_SPARE) && !(device && device->inputs[i].present))
            continue;
        const char *name = input->name;
        if (device)
            name = device_input_name(device, (uint16_t)i);
        writer_begin_map(result, NULL);
        writer_text(result, "input", name);
        writer_text(result, "type", value_type_names[input->type]);
        write_labels(result, player, device,
                     (struct chord_input){
                         .path = (char *)name, .device_class = device_class, .input = input});
        if (input->flags & INPUT_PASSIVE)
            writer_bool(result, "passive", true);
        if (device)
            writer_bool(result, "present", device->inputs[i].present);
        /* Keys with names are in the order of their codes. */
        bool has_code = device_class->has_keys && !(input->flags & INPUT_SPARE);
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
    if (class_name) {
        const struct device_class *device_class = device_class_find(class_name, call->failure);
        if (!device_class)
            return false;
        write_inputs(call->result, player, device_class, NULL);
        return true;
    }
    const struct placement *placement = session_find_device(call->session, id);
    if (!placement)
        return fail(call->failure, FAILURE_NOT_FOUND, "this session hears no device \"%s\"", id);
    write_inputs(call->result, player, placement->device->device_class, placement->device);
    return true;
}

static void write_keys(struct writer *result, const struct service_host *host, const char *layout)
{
    for (unsigned code = 0; code < BTN_MISC; code++) {
        char characters[KEY_LEVELS][KEY_LABEL_SIZE];
        if (!key_name(code) || !host->key_characters(host->data, layout, code, characters))
            continue;
        writer_begin_map(result, NULL);
        writer_text(result, "input", key_name(code));
        writer_text(result, "plain", characters[0]);
        writer_text(result, "shift", characters[1]);
        writer_text(result, "altgr", characters[2]);
        writer_end(result);
    }
}

static bool finish_key_list(struct call *call)
{
    struct service *service = call->service;
    struct ini_file *service_file = user_files_get(&service->user_files, SERVICE_FILE);
    writer_begin_list(call->result, NULL);
    if (service->host.key_characters)
        write_keys(call->result, &service->host, player_config_key_layout(service_file));
    writer_end(call->result);
    ini_unref(service_file);
    connection_hold_desktops(call->connection, call->session && !call->session->manual_clock);
    return true;
}

/* The desktops tell of the layout only while they are followed. */
static bool key_list(struct call *call)
{
    connection_hold_desktops(call->connection, true);
    call->connection->awaits_desktops = true;
    call->connection->resume = finish_key_list;
    return true;
}

const struct method input_methods[] = {
    {"class.list", class_list},
    {"input.list", input_list},
    {"key.list", key_list},
    {0},
};
