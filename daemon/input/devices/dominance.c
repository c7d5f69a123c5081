#include "dominance.h"

static uint32_t class_bit(const struct device_class *device_class)
{
    return 1U << (device_class - device_class_at(0));
}

void device_source_set_partial(struct device_source *source,
                               const struct device_class *device_class, bool partial)
{
    source->partial_classes &= ~class_bit(device_class);
    if (partial)
        source->partial_classes |= class_bit(device_class);
}

static bool is_partial(const struct device *device)
{
    return device->source->partial_classes & class_bit(device->device_class);
}

static bool dominates(const struct device *a, const struct device *b)
{
    if (a->whole || b->whole || a->left_behind)
        return false;
    bool earlier = a->source->rank < b->source->rank;
    if (a->aggregate || b->aggregate) {
        /* A foot switch is heard beside the X server's keyboard, which may well not have it. */
        if (a->is_minor || b->is_minor || !devices_overlap(a, b))
            return false;
        if (is_partial(a) != is_partial(b))
            return is_partial(b);
        return earlier;
    }
    /* One node may be a keyboard and a pad, but not a wheel and a pad. */
    bool are_rivals =
        a->device_class == b->device_class || (a->group != GROUP_DESK && b->group != GROUP_DESK);
    return earlier && are_rivals && *a->node && strcmp(a->node, b->node) == 0;
}

static bool is_dominated(const struct device *device, struct device *const *devices, size_t count)
{
    if (device->left_behind)
        return true;
    if (!device->source)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (devices[i]->source && dominates(devices[i], device))
            return true;
    }
    return false;
}

void dominance_update(struct device *const *devices, size_t count)
{
    for (size_t i = 0; i < count; i++)
        devices[i]->dominated = is_dominated(devices[i], devices, count);
}
