/* Wheels, pedals, shifters and handbrakes: the event nodes that have a description as such. */
#include <stdio.h>
#include <stdlib.h>

#include "forces.h"
#include "input_map.h"

enum {
    NUMBERED_BUTTONS = 128
};

static const char CLASS[] = "wheel";

struct wheel {
    struct input_map map;
    struct device *device;
    struct forces forces;
};

static const struct described_input dpad[] = {
    {"dpad/up", true, .source = {EV_ABS, ABS_HAT0Y, false}, .range = {0, 0, -1}},
    {"dpad/down", true, .source = {EV_ABS, ABS_HAT0Y, false}, .range = {0, 0, 1}},
    {"dpad/left", true, .source = {EV_ABS, ABS_HAT0X, false}, .range = {0, 0, -1}},
    {"dpad/right", true, .source = {EV_ABS, ABS_HAT0X, false}, .range = {0, 0, 1}},
};

/*
 * Adds the d-pad, and the buttons that the description leaves out, by number. This is only for the
 * wheel itself, since a shifter's numbers would clash with the wheel's.
 */
static void map_the_rest(struct input_map *map)
{
    for (size_t i = 0; i < sizeof dpad / sizeof dpad[0]; i++)
        input_map_offer(map, dpad[i]);
    for (unsigned number = 0; number < NUMBERED_BUTTONS; number++) {
        struct described_input button = {
            .is_button = true, .source = {EV_KEY, (uint16_t)number, true}, .range = {0, -1, 1}};
        snprintf(button.name, sizeof button.name, "button/%u", number);
        input_map_offer(map, button);
    }
}

static void read_inputs(struct wheel *wheel)
{
    struct input_map *map = &wheel->map;
    struct backend_host *host = map->reader->host;
    for (size_t i = 0; i < map->count; i++) {
        const struct described_input *input = &map->inputs[i];
        if (input_map_knows(map, input))
            host->set(host, wheel->device, input->name, input_map_read(map, input));
    }
}

static bool wants(const struct node_reader *reader)
{
    return input_map_is_described(reader->host, CLASS, reader->node);
}

static void *attach(struct node_reader *reader)
{
    struct wheel *wheel = calloc(1, sizeof *wheel);
    if (!wheel || !input_map_init(&wheel->map, reader, CLASS)) {
        free(wheel);
        return NULL;
    }
    if (input_map_find(&wheel->map, "steering"))
        map_the_rest(&wheel->map);
    struct device_info info = {.class_name = CLASS, .handle = wheel};
    const struct description_adjustment *adjustment = &wheel->map.adjustment;
    forces_init(&wheel->forces, reader->node, adjustment->force_gain, &info);
    if (*adjustment->notice && forces_are_possible(reader->node)) {
        info.notice = adjustment->notice;
        reader->host->log(reader->host, "\"%s\": %s", reader->node->facts.name, info.notice);
    }
    wheel->device = input_map_add_device(&wheel->map, info);
    read_inputs(wheel);
    reader->host->interrupt(reader->host, wheel->device);
    return wheel;
}

static void handle_event(void *state, const struct input_event *event)
{
    struct wheel *wheel = state;
    if (event->type == EV_SYN)
        read_inputs(wheel);
    node_reader_report(wheel->map.reader, wheel->device, event);
}

static void detach(void *state)
{
    struct wheel *wheel = state;
    struct backend_host *host = wheel->map.reader->host;
    host->remove_device(host, wheel->device);
    forces_finish(&wheel->forces);
    free(wheel);
}

static void on_denial(struct node_set *set, const struct input_node *node)
{
    input_map_tell_of_denial(set->host, CLASS, node);
}

static void *wheel_create(struct backend_host *host)
{
    static const struct node_set_kind kind = {
        .reader = {.wants = wants, .attach = attach, .handle = handle_event, .detach = detach},
        .denied = on_denial,
    };
    return node_set_start(host, &kind);
}

static void wheel_output(void *handle, const char *output, const union value *value)
{
    const struct wheel *wheel = handle;
    double level = 0;
    if (value)
        level = value->numbers[0];
    forces_set(&wheel->forces, output, level);
}

const struct backend wheel_backend = {
    .name = "wheel",
    .create = wheel_create,
    .listen = node_set_listen,
    .destroy = node_set_destroy,
    .output = wheel_output,
    .redescribe = node_set_redescribe,
};
