/* The devices that a client supplies, and the recording of what devices do. */
#include "alloc.h"
#include "device_listing.h"
#include "method_tables.h"
#include "notices.h"
#include "report_feed.h"
#include "sandbox_policy.h"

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

static struct device_info read_info(const struct call *call)
{
    const struct parameters *parameters = call->parameters;
    struct device_info info = {
        .handle = call->connection,
        .class_name = parameters_text(parameters, "class"),
        .name = parameters_text(parameters, "name"),
        .guid = parameters_text(parameters, "guid"),
        .layout = parameters_text(parameters, "layout"),
        .serial = parameters_text(parameters, "serial"),
        .port = parameters_text(parameters, "port"),
        .other_node = parameters_text(parameters, "node"),
        .vendor = (uint16_t)parameters_integer(parameters, "vendor"),
        .product = (uint16_t)parameters_integer(parameters, "product"),
        .lacks_motors = !parameters_bool(parameters, "motors"),
        .origin = (enum device_origin)parameters_choice(parameters, "origin", origin_names),
    };
    info.inputs = parameters_texts(parameters, "inputs", &info.input_count);
    info.outputs = parameters_texts(parameters, "outputs", &info.output_count);
    return info;
}

/* Gives NULL for a device that is no part of another. */
static bool find_whole(struct call *call, struct device **out_whole)
{
    *out_whole = NULL;
    const char *id = parameters_text(call->parameters, "part_of");
    if (!id)
        return true;
    *out_whole = find_own_device(call, id);
    return *out_whole != NULL;
}

static bool check_addition(struct call *call, const struct device *whole)
{
    bool is_shared = parameters_bool(call->parameters, "shared");
    if (is_shared && sandbox_forbids(call, "add a \"shared\" device, which other games would hear"))
        return false;
    if (whole && (whole->whole || whole->shared != is_shared))
        return fail(call->failure, FAILURE_INVALID,
                    "\"part_of\" takes a device that is no part itself, and as shared as this one");
    if (!*parameters_text(call->parameters, "device"))
        return fail(call->failure, FAILURE_INVALID, "\"device\" must not be empty");
    bool is_fallback_pad = parameters_bool(call->parameters, "fallback") &&
                           strcmp(parameters_text(call->parameters, "class"), "gamepad") == 0;
    if (!is_shared && !is_fallback_pad && !call->session)
        return fail(call->failure, FAILURE_NO_SESSION,
                    "a device needs a session unless it is \"shared\"; call session.open first");
    return true;
}

static bool read_wanted_player(struct call *call, int *out_player)
{
    int last_player = MAX_PLAYERS;
    if (call->session && !parameters_bool(call->parameters, "shared"))
        last_player = call->session->player_count;
    *out_player = 0;
    return parameters_integer_within(call->parameters, "player", 0, last_player, out_player);
}

/* Returns NULL on a failure. */
static struct device *create_device(struct call *call)
{
    int player;
    struct device *whole;
    if (!read_wanted_player(call, &player) || !find_whole(call, &whole))
        return NULL;
    if (!check_addition(call, whole))
        return NULL;
    struct device_info info = read_info(call);
    info.whole = whole;
    struct device *device =
        device_create(parameters_text(call->parameters, "device"), &info, call->failure);
    if (!device)
        return NULL;

    bool has_everything = !info.inputs && !info.outputs;
    for (size_t i = 0; has_everything && i < device->device_class->output_count; i++)
        device_add_output(device, &device->device_class->outputs[i]);
    device->owner = call->connection;
    device->source = call->connection->source;
    device->send_output = send_output;
    device->shared = parameters_bool(call->parameters, "shared");
    device->fallback = parameters_bool(call->parameters, "fallback");
    device->wayland = parameters_bool(call->parameters, "wayland");
    device->wanted_player = player;
    return device;
}

static bool device_add(struct call *call)
{
    struct device *device = create_device(call);
    if (!device)
        return false;
    if (!service_add_client_device(call->service, device, call->now, call->failure)) {
        device_destroy(device);
        return false;
    }
    if (device->fallback && call->session && device_is_of_desk(device)) {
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
    const char *input_name = device_input_name(device, out_value->index);
    if (!call_read_value(call, &pair->val, input_name, input->type, &out_value->value))
        return false;
    return device_check_value(device, out_value->index, &out_value->value, call->failure);
}

/* Returns the report's time on the host's clock, which is never later than the call's. */
static nanoseconds read_time(const struct call *call)
{
    double seconds = parameters_number(call->parameters, "time");
    if (seconds <= 0 || seconds > to_seconds(call->now))
        return call->now;
    return device_report_time(from_seconds(seconds), call->now);
}

/* Sets all of the values or none. `values` has room for them. */
static bool apply_report(struct call *call, const msgpack_object_map *map,
                         struct reported_value *values)
{
    struct device *device = find_own_device(call, parameters_text(call->parameters, "device"));
    if (!device)
        return false;

    for (uint32_t i = 0; i < map->size; i++) {
        if (!read_value(call, device, &map->ptr[i], &values[i]))
            return false;
    }
    nanoseconds host_time = read_time(call);
    nanoseconds time = host_time;
    if (call->session && call->session->manual_clock)
        time = session_time(call->session, call->now);
    for (uint32_t i = 0; i < map->size; i++)
        device_set(device, values[i].index, &values[i].value, time);
    service_report(call->service, device, host_time);
    return true;
}

/* Room for the largest report would fill the stack of a game's small thread. */
static bool device_set_values(struct call *call)
{
    const msgpack_object_map *map = parameters_map(call->parameters, "values");
    struct reported_value few[64];
    if (map->size <= COUNT_OF(few))
        return apply_report(call, map, few);
    struct reported_value *many = alloc_zeroed(map->size, sizeof *many);
    bool is_applied = apply_report(call, map, many);
    free(many);
    return is_applied;
}

static bool device_remove(struct call *call)
{
    struct device *device = find_own_device(call, parameters_text(call->parameters, "device"));
    if (!device)
        return false;
    service_remove_device(call->service, device, call->now);
    return true;
}

static bool device_record(struct call *call)
{
    static const char *const key_choices[] = {"bound", "all", NULL};
    bool all_keys = parameters_choice(call->parameters, "keys", key_choices);
    bool calibrated = parameters_bool(call->parameters, "calibrated");
    if (call->connection->feed)
        return fail(call->failure, FAILURE_EXISTS, "this connection is already recording");
    call->connection->feed = report_feed_create(
        call->service, call->session, &call->connection->outbox, all_keys, calibrated, call->now);
    return true;
}

const struct method device_methods[] = {
    {"device.set", device_set_values}, {"device.list", device_list},     {"device.add", device_add},
    {"device.remove", device_remove},  {"device.record", device_record}, {0},
};
