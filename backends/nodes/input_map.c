#include "input_map.h"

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
    bool is_axis = source->type == EV_ABS;
    if (source->code >= (is_axis ? numbers->axis_count : numbers->button_count))
        return false;
    source->code = is_axis ? numbers->axes[source->code] : numbers->buttons[source->code];
    source->numbered = false;
    return true;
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
        bool is_axis = input.source.type == EV_ABS;
        if (!description->is_stock)
            host->log(host, "%s:%d: \"%s\" (%s) has no such %s", description->file, input.line,
                      facts->name, facts->path,
                      is_axis ? "axis, so the section is not used for it" : "button");
        if (is_axis)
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
    for (const struct device_description *description = NULL;
         (description =
              next_description(reader->host, class_name, &reader->node->facts, description));) {
        if (fit(map, description))
            return map->count > 0;
    }
    return false;
}

const struct described_input *input_map_find(const struct input_map *map, const char *name)
{
    for (size_t i = 0; i < map->count; i++) {
        if (strcmp(map->inputs[i].name, name) == 0)
            return &map->inputs[i];
    }
    return NULL;
}

void input_map_offer(struct input_map *map, struct described_input input)
{
    bool taken = map->count == MAX_MAPPED_INPUTS || !resolve(map, &input.source) ||
                 input_map_find(map, input.name);
    for (const struct described_input *other = map->inputs; other < map->inputs + map->count;
         other++)
        taken |= other->source.type == input.source.type &&
                 other->source.code == input.source.code && other->range[2] == input.range[2];
    if (!taken)
        map->inputs[map->count++] = input;
}

struct device *input_map_add_device(const struct input_map *map, struct device_info info)
{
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
    return fraction <= margin ? 0 : fraction >= 1 - margin ? 1 : fraction;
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
    /*
     * A centre may lie between two steps. The kernel's filter may stop short of an end by its fuzz.
     */
    if (input->is_signed)
        return travel(position, at[1], at[2], 0.75 * step) -
               travel(position, at[1], at[0], 0.75 * step);
    return travel(position, at[1], at[2], (axis->fuzz + 0.75) * step);
}

double input_map_read(const struct input_map *map, const struct described_input *input)
{
    double level;
    if (input->source.type == EV_ABS)
        level = read_axis(map, input);
    else
        level = (libevdev_get_event_value(map->reader->node->evdev, EV_KEY, input->source.code) !=
                 0) == (input->range[2] > input->range[1]);
    return input->is_button ? level >= PRESS : level;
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
