#include "device_rule.h"

#include "alloc.h"

bool device_rule_matches(const struct device_rule *rule, const struct device *device)
{
    const char *const identities[] = {device->id,   device->serial,     device->port,
                                      device->guid, device->other_guid, device->name};
    for (size_t i = 0; rule->match && i < COUNT_OF(identities); i++) {
        if (*identities[i] && strcasecmp(rule->match, identities[i]) == 0)
            return true;
    }
    return device->twin && device_rule_matches(rule, device->twin);
}

/* An id ends like "_input1" if it is that of a later USB interface. */
static const char *interface_of(const char *id)
{
    const char *interface = strcasestr(id, "_input");
    return interface ? interface : "";
}

bool device_rule_follows(const struct device_rule *rule, const struct device *device)
{
    /* Whoever has shut out a broken pad must be able to play with another of its model. */
    if (!rule->match || (rule->pinned && !rule->players))
        return false;
    const char *model = device->only_of_model;
    if (model && strncasecmp(rule->match, model, strlen(model)) == 0 &&
        strcasecmp(interface_of(rule->match), interface_of(device->id)) == 0)
        return true;
    return device->twin && device_rule_follows(rule, device->twin);
}

bool device_rules_read_alike(const struct device_rule *a, const struct device_rule *b)
{
    bool alike = a && b && strcmp(a->name, b->name) == 0 && a->range_count == b->range_count;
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
