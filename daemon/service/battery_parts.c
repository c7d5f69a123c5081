#include "battery_parts.h"

#include "service.h"

static void add_part(struct service *service, struct device *whole,
                     const struct battery_inputs *inputs, nanoseconds now)
{
    struct device_info info = {
        .class_name = "battery",
        .name = whole->name,
        .serial = whole->serial,
        .port = whole->port,
        .vendor = whole->vendor,
        .product = whole->product,
        .whole = whole,
        .inputs = (const char *const[]){inputs->level, inputs->charging},
        .input_count = 2,
    };
    service_add_backend_device(service, whole->source, &info, now, &(struct failure){0});
}

static void set_input(struct device *part, const char *name, double number, nanoseconds now)
{
    device_set(part, device_find_input(part, name, strlen(name), NULL), &(union value){{number}},
               now);
}

void service_set_battery(struct service *service, struct device *whole, struct battery_state state,
                         nanoseconds now)
{
    struct battery_inputs inputs;
    if (whole->whole || !battery_name_inputs(whole, &inputs))
        return;
    if (!whole->battery && state.level > 0)
        add_part(service, whole, &inputs, now);
    struct device *part = whole->battery;
    if (!part)
        return;
    set_input(part, inputs.level, state.level, now);
    set_input(part, inputs.charging, state.is_charging, now);
    if (part->change_count > 0)
        service_report(service, part, now);
}
