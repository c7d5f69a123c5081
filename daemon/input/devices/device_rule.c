#include "device_rule.h"

#include <assert.h>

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
    if (is_of_model(text, device))
        return MATCH_MODEL;
    return MATCH_NONE;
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
    if (!interface)
        return "";
    return interface;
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

static bool ranges_equal(const struct axis_range *a, const struct axis_range *b)
{
    if (strcmp(a->input, b->input) != 0 || a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++) {
        if (a->positions[i] != b->positions[i])
            return false;
    }
    return true;
}

bool device_rules_read_alike(const struct device_rule *a, const struct device_rule *b)
{
    if (!a || !b)
        return false;
    if (strcmp(a->path_name, b->path_name) != 0 || a->range_count != b->range_count)
        return false;
    for (size_t i = 0; i < a->range_count; i++) {
        if (!ranges_equal(&a->ranges[i], &b->ranges[i]))
            return false;
    }
    return true;
}

static double fraction(double position, double from, double to)
{
    return fmin(fmax((position - from) / (to - from), 0), 1);
}

static double apply_range(const struct axis_range *range, double position)
{
    const double *at = range->positions;
    if (range->count == 2)
        return fraction(position, at[0], at[1]);
    assert(range->count == 3);
    return fraction(position, at[1], at[2]) - fraction(position, at[1], at[0]);
}

static double calibrate(const struct device_rule *rule, const struct device *device, uint16_t index)
{
    const struct input_state *state = &device->inputs[index];
    double position = state->value.numbers[0];
    if (!state->known)
        return position;
    for (size_t i = 0; i < rule->range_count; i++) {
        if (strcmp(rule->ranges[i].input, device->device_class->inputs[index].name) == 0)
            return apply_range(&rule->ranges[i], position);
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
