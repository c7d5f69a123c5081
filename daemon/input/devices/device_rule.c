#include "device_rule.h"

#include "alloc.h"
#include "ascii.h"

static bool is_of_model(const char *text, const struct device *device)
{
    struct usb_ids ids;
    if (device->vendor && ini_to_usb_ids(text, &ids))
        return ids.vendor == device->vendor && ids.product == device->product;
    return ini_names_are_alike(text, device->name) || ini_names_are_alike(text, device->guid) ||
           ini_names_are_alike(text, device->other_guid);
}

static enum device_match match_alone(const char *text, const struct device *device)
{
    if (ini_names_are_alike(text, device->id) || ini_names_are_alike(text, device->port))
        return MATCH_DEVICE;
    if (ini_names_are_alike(text, device->serial))
        return MATCH_SERIAL;
    return is_of_model(text, device) ? MATCH_MODEL : MATCH_NONE;
}

enum device_match device_match(const char *text, const struct device *device)
{
    if (!text || !*text)
        return MATCH_NONE;
    enum device_match match = match_alone(text, device);
    if (device->twin && match_alone(text, device->twin) > match)
        return match_alone(text, device->twin);
    return match;
}

/* An id ends like "_input1" if it is that of a later USB interface. */
static const char *interface_of(const char *id)
{
    const char *interface = ascii_case_find(id, "_input");
    return interface ? interface : "";
}

bool device_rule_follows(const struct device_rule *rule, const struct device *device)
{
    /* Whoever has shut out a broken pad must be able to play with another of its model. */
    if (!rule->match || (rule->pinned && !rule->players))
        return false;
    const char *model = device->only_of_model;
    if (model && ascii_case_starts_with(rule->match, model) &&
        ascii_case_equal(interface_of(rule->match), interface_of(device->id)))
        return true;
    return device->twin && device_rule_follows(rule, device->twin);
}

bool device_rules_read_alike(const struct device_rule *a, const struct device_rule *b)
{
    bool alike =
        a && b && strcmp(a->path_name, b->path_name) == 0 && a->range_count == b->range_count;
    for (size_t i = 0; alike && i < a->range_count; i++) {
        const struct axis_range *x = &a->ranges[i];
        const struct axis_range *y = &b->ranges[i];
        alike = strcmp(x->input, y->input) == 0 && x->count == y->count;
        for (size_t at = 0; at < x->count; at++)
            alike &= x->positions[at] == y->positions[at];
    }
    return alike;
}

static double fraction(double position, double from, double to)
{
    return fmin(fmax((position - from) / (to - from), 0), 1);
}

static double calibrate(const struct device_rule *rule, const struct device *device, uint16_t index)
{
    const struct input_state *state = &device->inputs[index];
    double position = state->value.numbers[0];
    for (size_t i = 0; state->known && i < rule->range_count; i++) {
        const struct axis_range *range = &rule->ranges[i];
        const double *at = range->positions;
        if (strcmp(range->input, device->device_class->inputs[index].name) != 0)
            continue;
        return range->count == 2
                   ? fraction(position, at[0], at[1])
                   : fraction(position, at[1], at[2]) - fraction(position, at[1], at[0]);
    }
    return position;
}

union value device_rule_read(const struct device_rule *rule, const struct device *device,
                             uint16_t index)
{
    enum value_type type = device->device_class->inputs[index].type;
    if (rule && type == VALUE_AXIS)
        return (union value){{calibrate(rule, device, index)}};
    if (rule && type == VALUE_VEC2)
        return (union value){
            {calibrate(rule, device, index + 1), calibrate(rule, device, index + 2)}};
    return device_get(device, index);
}
