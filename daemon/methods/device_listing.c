#include "device_listing.h"

#include "battery.h"
#include "c_numbers.h"
#include "device_pool.h"
#include "feedback.h"
#include "hearing_rule.h"
#include "results.h"
#include "sandbox_policy.h"

static const char *const mapping_names[] = {
    [MAPPING_NONE] = "none",
    [MAPPING_MISSING] = "missing",
    [MAPPING_STOCK] = "stock",
    [MAPPING_OWN] = "own",
};

static void write_pin(struct writer *result, player_set players)
{
    char text[MAX_PLAYERS * sizeof "64, "] = "none";
    int length = 0;
    for (; players; players &= players - 1)
        length += sprintf(text + length, "%s%d", length ? ", " : "", first_player(players));
    writer_text(result, "player", text);
}

static void write_range(struct writer *result, const struct axis_range *range)
{
    char key[MAX_NAME + sizeof ".range"];
    snprintf(key, sizeof key, "%s.range", range->input);
    char text[MAX_NAME] = "";
    for (size_t i = 0; i < range->count; i++) {
        size_t length = strlen(text);
        c_snprintf(text + length, sizeof text - length, "%s%g", i ? ", " : "", range->positions[i]);
    }
    writer_text(result, key, text);
}

/* As device.configure takes them. */
static void write_settings(struct writer *result, const struct device_rule *rule)
{
    writer_begin_map(result, "settings");
    if (rule->pinned)
        write_pin(result, rule->players);
    if (rule->profile)
        writer_text(result, "profile", rule->profile);
    for (size_t i = 0; i < rule->range_count; i++)
        write_range(result, &rule->ranges[i]);
    writer_end(result);
}

static bool has_motors(const struct device *device)
{
    return first_output_of(device->device_class) != OUTPUT_COUNT && !device->lacks_motors;
}

static void write_battery(struct writer *result, const struct device *device)
{
    struct battery_state battery = battery_state_of(device);
    if (battery.level == 0)
        return;
    writer_value(result, "battery", VALUE_AXIS, &(union value){{battery.level}});
    writer_bool(result, "charging", battery.is_charging);
}

static void write_device(struct writer *result, const struct device *device,
                         const struct device_rule *rule, bool is_sandboxed)
{
    /* The port of a device on Bluetooth is the address of the user's adapter. */
    bool is_masked = is_sandboxed && device_reaches_everyone(device);
    writer_text(result, "device", device_id_for(device, is_sandboxed));
    writer_text(result, "class", device->device_class->name);
    writer_text(result, "name", device_name_for(device, is_sandboxed));
    writer_text(result, "backend", device->source ? device->source->name : "client");
    writer_text(result, "guid", device->twin ? device->twin->guid : device->guid);
    writer_text(result, "layout", device->layout);
    writer_text(result, "serial", is_masked ? "" : device->serial);
    writer_text(result, "port", is_masked ? "" : device->port);
    if (*device->node)
        writer_text(result, "node", device->node);
    if (*device->notice)
        writer_text(result, "notice", device->notice);
    if (device->mapping != MAPPING_IMPOSSIBLE)
        writer_text(result, "mapping", mapping_names[device->mapping]);
    if (device->origin != ORIGIN_CHOSEN)
        writer_text(result, "origin", origin_names[device->origin]);
    write_battery(result, device);
    writer_text(result, "alias", rule ? rule->name : "");
    if (rule)
        write_settings(result, rule);
    writer_bool(result, "motors", has_motors(device) || (device->twin && has_motors(device->twin)));
    writer_begin_list(result, "outputs");
    for (size_t i = 0; i < device->output_count; i++)
        writer_text(result, NULL, device->outputs[i].output->name);
    writer_end(result);
}

static void write_placement(struct writer *result, const struct session *session,
                            const struct placement *placement)
{
    if (!session_hears(session, placement->device))
        writer_bool(result, "muted", true);
    writer_integer(result, "player", first_player(placement->players));
    write_player_list(result, placement->players);
    if (placement->is_idle)
        writer_bool(result, "idle", true);
    if (placement->original)
        writer_text(result, "copy_of", session_device_id(session, placement->original));
}

static void write_public_devices(struct writer *result, struct service *service, bool is_sandboxed)
{
    struct device_rules *rules = service_read_rules(service);
    for (size_t i = 0; i < service->device_count; i++) {
        const struct device *device = service->devices[i];
        if (device->whole || !service_device_is_public(service, device))
            continue;
        writer_begin_map(result, NULL);
        write_device(result, device, device_rules_find(rules, device), is_sandboxed);
        writer_end(result);
    }
    device_rules_destroy(rules);
}

static void write_devices_of_session(struct writer *result, const struct session *session)
{
    for (size_t i = 0; i < session->assignment.count; i++) {
        const struct placement *placement = &session->assignment.placements[i];
        if (placement->device->whole)
            continue;
        writer_begin_map(result, NULL);
        write_device(result, placement->device, placement->rule, session->process.is_sandboxed);
        write_placement(result, session, placement);
        writer_end(result);
    }
}

static bool write_list(struct call *call)
{
    writer_begin_list(call->result, NULL);
    if (call->session)
        write_devices_of_session(call->result, call->session);
    else
        write_public_devices(call->result, call->service, call->connection->process.is_sandboxed);
    writer_end(call->result);
    return true;
}

bool device_list(struct call *call)
{
    if (!parameters_bool(call->parameters, "fresh"))
        return write_list(call);
    if (sandbox_forbids(call, "have the batteries read anew"))
        return false;
    service_read_batteries(call->service);
    call->connection->awaits_batteries = true;
    call->connection->resume = write_list;
    return true;
}
