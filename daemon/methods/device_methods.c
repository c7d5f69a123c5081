#include "call.h"
#include "feedback.h"
#include "report_feed.h"
#include "sandbox_policy.h"

enum {
    MAX_REPORT_VALUES = 1024, /* more than any class has inputs */
};

/* As device.configure takes them. */
static void write_settings(struct writer *result, const struct device_rule *rule)
{
    writer_begin_map(result, "settings");
    char text[MAX_PLAYERS * sizeof "64, "] = "none";
    int length = 0;
    for (player_set players = rule->players; players; players &= players - 1)
        length += sprintf(text + length, "%s%d", length ? ", " : "", first_player(players));
    if (rule->pinned)
        writer_text(result, "player", text);
    if (rule->profile)
        writer_text(result, "profile", rule->profile);
    for (size_t i = 0; i < rule->range_count; i++) {
        const struct axis_range *range = &rule->ranges[i];
        char key[MAX_NAME + sizeof ".range"];
        snprintf(key, sizeof key, "%s.range", range->input);
        length = 0;
        for (size_t at = 0; at < range->count; at++)
            length += sprintf(text + length, "%s%g", at ? ", " : "", range->positions[at]);
        writer_text(result, key, text);
    }
    writer_end(result);
}

static bool has_motors(const struct device *device)
{
    return first_output_of(device->device_class) != OUTPUT_COUNT && !device->lacks_motors;
}

static void write_device(struct writer *result, const struct device *device,
                         const struct device_rule *rule, const struct session *session)
{
    if (device->whole)
        return;
    writer_begin_map(result, NULL);
    writer_text(result, "device", device->id);
    writer_text(result, "class", device->device_class->name);
    writer_text(result, "name", device->name);
    writer_text(result, "backend", device->source ? device->source->name : "client");
    writer_text(result, "guid", (device->twin ? device->twin : device)->guid);
    writer_text(result, "layout", device->layout);
    writer_text(result, "serial", device->serial);
    writer_text(result, "port", device->port);
    if (*device->node)
        writer_text(result, "node", device->node);
    if (*device->notice)
        writer_text(result, "notice", device->notice);
    if (device->origin != ORIGIN_CHOSEN)
        writer_text(result, "origin", origin_names[device->origin]);
    writer_text(result, "alias", rule ? rule->name : "");
    if (rule)
        write_settings(result, rule);
    writer_bool(result, "motors", has_motors(device) || (device->twin && has_motors(device->twin)));
    writer_begin_list(result, "outputs");
    for (size_t i = 0; i < device->output_count; i++)
        writer_text(result, NULL, device->outputs[i].output->name);
    writer_end(result);
    if (session) {
        const struct placement *placement = assignment_find(&session->assignment, device);
        if (!session_hears(session, device))
            writer_bool(result, "muted", true);
        writer_integer(result, "player", first_player(placement->players));
        write_player_list(result, placement->players);
        if (placement->is_idle)
            writer_bool(result, "idle", true);
        if (placement->original)
            writer_text(result, "copy_of", placement->original->id);
    }
    writer_end(result);
}

static bool device_list(struct call *call)
{
    if (!parameters_check(call->parameters))
        return false;
    writer_begin_list(call->result, NULL);
    for (size_t i = 0; call->session && i < call->session->assignment.count; i++) {
        const struct placement *placement = &call->session->assignment.placements[i];
        write_device(call->result, placement->device, placement->rule, call->session);
    }
    struct device_rules *rules = call->session ? NULL : service_read_rules(call->service);
    for (size_t i = 0; !call->session && i < call->service->device_count; i++) {
        const struct device *device = call->service->devices[i];
        if (service_device_is_public(call->service, device))
            write_device(call->result, device, device_rules_find(rules, device), NULL);
    }
    device_rules_destroy(rules);
    writer_end(call->result);
    return true;
}

static const char *read_id(struct call *call)
{
    parameters_require(call->parameters, "device");
    return parameters_text(call->parameters, "device", MAX_NAME);
}

static void send_output(const struct device *device, const char *output, enum value_type type,
                        const union value *value, nanoseconds now)
{
    struct connection *connection = device->handle;
    struct writer *writer = connection_begin_event(connection, "device.output", now);
    writer_text(writer, "device", device->id);
    writer_text(writer, "output", output);
    if (value)
        writer_value(writer, "value", type, value);
    else
        writer_null(writer, "value");
    outbox_end_event(&connection->outbox);
}

static struct device *find_own_device(struct call *call, const char *id)
{
    struct device *device = service_find_client_device(call->service, call->connection, id);
    if (!device)
        fail(call->failure, FAILURE_NOT_FOUND, "this connection has added no device \"%s\"", id);
    return device;
}

static bool device_add(struct call *call)
{
    struct parameters *parameters = call->parameters;
    struct device_info info = {.handle = call->connection};
    const char *id = read_id(call);
    parameters_require(parameters, "class");
    info.class_name = parameters_text(parameters, "class", MAX_NAME);
    info.name = parameters_text(parameters, "name", MAX_NAME);
    info.guid = parameters_text(parameters, "guid", MAX_NAME);
    info.layout = parameters_text(parameters, "layout", MAX_NAME);
    info.serial = parameters_text(parameters, "serial", MAX_NAME);
    info.port = parameters_text(parameters, "port", MAX_NAME);
    info.inputs =
        parameters_texts(parameters, "inputs", MAX_NAME, MAX_REPORT_VALUES, &info.input_count);
    info.outputs =
        parameters_texts(parameters, "outputs", MAX_NAME, MAX_REPORT_VALUES, &info.output_count);
    info.lacks_motors = !parameters_bool(parameters, "motors", true);
    info.origin = (enum device_origin)parameters_choice(parameters, "origin", origin_names);
    bool shared = parameters_bool(parameters, "shared", false);
    bool fallback = parameters_bool(parameters, "fallback", false);
    bool wayland = parameters_bool(parameters, "wayland", false);
    const char *whole = parameters_text(parameters, "part_of", MAX_NAME);
    int last_player = call->session && !shared ? call->session->player_count : MAX_PLAYERS;
    int player = parameters_integer(parameters, "player", 0, last_player, 0);
    if (!parameters_check(parameters) || (whole && !(info.whole = find_own_device(call, whole))))
        return false;
    if (shared && sandbox_forbids(call, "add a \"shared\" device, which other games would hear"))
        return false;
    if (info.whole && (info.whole->whole || info.whole->shared != shared))
        return fail(call->failure, FAILURE_INVALID,
                    "\"part_of\" takes a device that is no part itself, and as shared as this one");
    if (!*id)
        return fail(call->failure, FAILURE_INVALID, "\"device\" must not be empty");
    if (!shared && !call->session)
        return fail(call->failure, FAILURE_NO_SESSION,
                    "a device needs a session unless it is \"shared\"; call session.open first");

    struct device *device = device_create(id, &info, call->failure);
    if (!device)
        return false;
    bool has_everything = !info.inputs && !info.outputs;
    for (size_t i = 0; has_everything && i < device->device_class->output_count; i++)
        device_add_output(device, &device->device_class->outputs[i]);
    device->owner = call->connection;
    device->source = call->connection->source;
    device->send_output = send_output;
    device->shared = shared;
    device->fallback = fallback;
    device->wayland = wayland;
    device->wanted_player = player;
    bool added = service_add_client_device(call->service, device, call->now, call->failure);
    if (!added) {
        device_destroy(device);
        return false;
    }
    if (fallback && call->session && device_is_of_desk(device)) {
        call->session->facts.forwards_window = true;
        service_locate(call->service, call->session, call->now);
        service_follow_focus(call->service);
    }
    return true;
}

struct reported_value {
    uint16_t index;
    union value value;
};

static bool read_value(struct call *call, const struct device *device,
                       const msgpack_object_kv *pair, struct reported_value *out_value)
{
    msgpack_object_str name = pair->key.via.str;
    out_value->index = device_find_input(device, name.ptr, name.size, call->failure);
    if (out_value->index == INPUT_NONE)
        return false;
    const struct input *input = &device->device_class->inputs[out_value->index];
    return call_read_value(call, &pair->val, device_input_name(device, out_value->index),
                           input->type, &out_value->value) &&
           device_check_value(device, out_value->index, &out_value->value, call->failure);
}

static bool device_set_values(struct call *call)
{
    const char *id = read_id(call);
    parameters_require(call->parameters, "values");
    const msgpack_object_map *map = parameters_map(call->parameters, "values", MAX_REPORT_VALUES);
    struct device *device = parameters_check(call->parameters) ? find_own_device(call, id) : NULL;
    if (!device)
        return false;

    struct reported_value values[MAX_REPORT_VALUES];
    for (uint32_t i = 0; i < map->size; i++) {
        if (!read_value(call, device, &map->ptr[i], &values[i]))
            return false;
    }
    bool manual = call->session && call->session->manual_clock;
    nanoseconds time = manual ? session_time(call->session, call->now) : call->now;
    for (uint32_t i = 0; i < map->size; i++)
        device_set(device, values[i].index, &values[i].value, time);
    service_report(call->service, device, call->now);
    return true;
}

static bool device_remove(struct call *call)
{
    const char *id = read_id(call);
    struct device *device = parameters_check(call->parameters) ? find_own_device(call, id) : NULL;
    if (device)
        service_remove_device(call->service, device, call->now);
    return device != NULL;
}

static bool device_record(struct call *call)
{
    static const char *const key_choices[] = {"bound", "all", NULL};
    bool all_keys = parameters_choice(call->parameters, "keys", key_choices);
    bool calibrated = parameters_bool(call->parameters, "calibrated", false);
    if (!parameters_check(call->parameters))
        return false;
    if (call->connection->feed)
        return fail(call->failure, FAILURE_EXISTS, "this connection is already recording");
    call->connection->feed = report_feed_create(
        call->service, call->session, &call->connection->outbox, all_keys, calibrated, call->now);
    return true;
}

const struct method device_methods[] = {
    {"device.set", device_set_values, 0},
    {"device.list", device_list, 0},
    {"device.add", device_add, 0},
    {"device.remove", device_remove, 0},
    {"device.record", device_record, NEEDS_SESSION},
    {0},
};
