#include "input_map.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static const double PRESS = 0.5; /* of the travel of an axis that stands for a button */

static struct device_info describe_node(const char *class_name, const struct node_facts *facts)
{
    return (struct device_info){
        .class_name = class_name,
        .name = facts->name,
        .vendor = facts->id.vendor,
        .product = facts->id.product,
    };
}

static const struct device_description *next_description(struct backend_host *host,
                                                         const char *class_name,
                                                         const struct node_facts *facts,
                                                         const struct device_description *previous)
{
    struct device_info info = describe_node(class_name, facts);
    return host->describe(host, &info, previous);
}

/* A model's other nodes have its ids too, and a keyboard's keys would pass for numbered buttons. */
bool input_map_is_described(struct backend_host *host, const char *class_name,
                            const struct input_node *node)
{
    const unsigned describable = ROLE_JOYSTICK | ROLE_MOUSE | ROLE_DESKTOP_POINTER;
    bool has_keys = code_set_count(&node->facts.keys, KEY_ESC, BTN_MISC - 1) > 0;
    if (node->verdict.main || (has_keys && !(node->verdict.roles & describable)))
        return false;
    const struct device_description *first = next_description(host, class_name, &node->facts, NULL);
    return first && first->input_count > 0;
}

/* Turns a number into the kernel's code. Returns false if the node has no such control. */
static bool resolve(const struct input_map *map, struct described_source *source)
{
    if (!source->numbered)
        return libevdev_has_event_code(map->reader->node->evdev, source->type, source->code);
    const struct control_numbers *numbers = &map->numbers;
    const uint16_t *codes = numbers->buttons;
    size_t count = numbers->button_count;
    if (source->type == EV_ABS) {
        codes = numbers->axes;
        count = numbers->axis_count;
    }
    if (source->code >= count)
        return false;
    source->code = codes[source->code];
    source->numbered = false;
    return true;
}

static void log_missing_control(const struct input_map *map, const char *file,
                                const struct described_input *input)
{
    struct backend_host *host = map->reader->host;
    const struct node_facts *facts = &map->reader->node->facts;
    const char *control = "button";
    if (input->source.type == EV_ABS)
        control = "axis, so the section is not used for it";
    host->log(host, "%s:%d: \"%s\" (%s) has no such %s", file, input->line, facts->name,
              facts->path, control);
}

/* Buttons come and go with a wheel's rims, so only a missing axis is another model or node. */
static bool fit(struct input_map *map, const struct device_description *description)
{
    struct backend_host *host = map->reader->host;
    const struct node_facts *facts = &map->reader->node->facts;
    map->count = 0;
    for (size_t i = 0; i < description->input_count && map->count < MAX_MAPPED_INPUTS; i++) {
        struct described_input input = description->inputs[i];
        if (resolve(map, &input.source)) {
            map->inputs[map->count++] = input;
            continue;
        }
        if (!description->is_stock)
            log_missing_control(map, description->file, &input);
        if (input.source.type == EV_ABS)
            return false;
    }
    struct device_info info = describe_node(description->class_name, facts);
    host->adjust(host, &info, description, &map->adjustment);
    return true;
}

bool input_map_init(struct input_map *map, const struct node_reader *reader, const char *class_name)
{
    *map = (struct input_map){.reader = reader};
    control_numbers_init(&map->numbers, reader->node->evdev);
    const struct device_description *description = NULL;
    for (;;) {
        description = next_description(reader->host, class_name, &reader->node->facts, description);
        if (!description)
            return false;
        if (fit(map, description))
            return map->count > 0;
    }
}

const struct described_input *input_map_find(const struct input_map *map, const char *name)
{
    for (size_t i = 0; i < map->count; i++) {
        if (strcmp(map->inputs[i].name, name) == 0)
            return &map->inputs[i];
    }
    return NULL;
}

/* The two directions of a hat share an axis, and differ in where their travel ends. */
static bool has_source_of(const struct input_map *map, const struct described_input *input)
{
    for (size_t i = 0; i < map->count; i++) {
        const struct described_input *other = &map->inputs[i];
        if (other->source.type == input->source.type && other->source.code == input->source.code &&
            other->range[2] == input->range[2])
            return true;
    }
    return false;
}

void input_map_offer(struct input_map *map, struct described_input input)
{
    if (map->count == MAX_MAPPED_INPUTS || !resolve(map, &input.source))
        return;
    if (input_map_find(map, input.name) || has_source_of(map, &input))
        return;
    map->inputs[map->count++] = input;
}

struct device *input_map_add_device(const struct input_map *map, struct device_info info)
{
    assert(info.input_count <= MAX_MAPPED_INPUTS);
    const char *names[2 * MAX_MAPPED_INPUTS];
    size_t count = 0;
    for (size_t i = 0; i < info.input_count; i++)
        names[count++] = info.inputs[i];
    for (size_t i = 0; i < map->count; i++)
        names[count++] = map->inputs[i].name;
    info.inputs = names;
    info.input_count = count;
    info.layout = map->adjustment.layout;
    info.lacks_motors = true;
    return node_reader_add_device(map->reader, info);
}

/* What lies within the slack of an end is at that end. */
static double travel(double position, double from, double to, double slack)
{
    double margin = slack / fabs(to - from);
    double fraction = (position - from) / (to - from);
    if (fraction <= margin)
        return 0;
    if (fraction >= 1 - margin)
        return 1;
    return fraction;
}

bool input_map_knows(const struct input_map *map, const struct described_input *input)
{
    return input->source.type != EV_ABS ||
           input_node_knows_axis(map->reader->node, input->source.code);
}

static double read_axis(const struct input_map *map, const struct described_input *input)
{
    const struct input_node *node = map->reader->node;
    const struct input_absinfo *axis = libevdev_get_abs_info(node->evdev, input->source.code);
    if (!input_map_knows(map, input) || axis->maximum <= axis->minimum)
        return 0;
    double position = 2 * input_node_fraction(node, input->source.code, axis->value) - 1;
    double step = 2 / ((double)axis->maximum - axis->minimum);
    const double *at = input->range;
    /* A centre may lie between two steps, and the kernel may stop short of an end by its fuzz. */
    if (input->is_signed)
        return travel(position, at[1], at[2], 0.75 * step) -
               travel(position, at[1], at[0], 0.75 * step);
    return travel(position, at[1], at[2], (axis->fuzz + 0.75) * step);
}

/* A range that runs backwards inverts the key. */
static bool read_key(const struct input_map *map, const struct described_input *input)
{
    bool is_down = libevdev_get_event_value(map->reader->node->evdev, EV_KEY, input->source.code);
    if (input->range[2] > input->range[1])
        return is_down;
    return !is_down;
}

double input_map_read(const struct input_map *map, const struct described_input *input)
{
    if (input->source.type != EV_ABS)
        return read_key(map, input);
    double level = read_axis(map, input);
    if (input->is_button)
        return level >= PRESS;
    return level;
}

void input_map_tell_of_denial(struct backend_host *host, const char *class_name,
                              const struct input_node *node)
{
    if (input_map_is_described(host, class_name, node))
        host->log(host,
                  "skipping %s (%s), which you may not read; `interactctl doctor` says how to "
                  "change that",
                  node->facts.path, node->facts.name);
}
