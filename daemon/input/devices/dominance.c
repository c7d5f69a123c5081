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
        return is_partial(a) == is_partial(b) ? earlier : is_partial(b);
    }
    /* One node may be a keyboard and a pad, but not a wheel and a pad. */
    bool are_rivals =
        a->device_class == b->device_class || (a->group != GROUP_DESK && b->group != GROUP_DESK);
    return earlier && are_rivals && *a->node && strcmp(a->node, b->node) == 0;
}

void dominance_update(struct device *const *devices, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct device *device = devices[i];
        device->dominated = device->left_behind;
        for (size_t j = 0; device->source && j < count; j++)
            device->dominated |= devices[j]->source && dominates(devices[j], device);
    }
}
