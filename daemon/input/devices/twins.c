#include "twins.h"

#include <assert.h>

bool twin_repeats_whole(const struct device *device)
{
    return device_is_twin(device) && strcmp(device->node, device->whole->node) == 0;
}

bool twins_fit(const struct device *whole, const struct device_class *device_class)
{
    return whole->device_class->leading_input && !whole->twin && !whole->whole &&
           device_class->group == GROUP_NONE && !device_class->leading_input;
}

/* A port reads like "usb-0000:00:14.0-2/input0", and the part before the slash is the socket. */
static bool share_usb_socket(const struct device *a, const struct device *b)
{
    if (strncmp(a->port, "usb-", strlen("usb-")) != 0)
        return false;
    size_t length = strcspn(a->port, "/");
    return strcspn(b->port, "/") == length && strncmp(a->port, b->port, length) == 0;
}

static bool is_same_hardware(const struct device *whole, const struct device *device)
{
    if (strcmp(whole->node, device->node) == 0)
        return true;
    /* A light gun that is a mouse often has a joystick's node too, for another of its modes. */
    bool is_gun = whole->group == GROUP_NONE && whole->device_class->group != GROUP_NONE;
    return is_gun && share_usb_socket(whole, device);
}

struct device *twins_find_whole(struct device *const *devices, size_t count,
                                const struct device *device)
{
    if (!device->source || !*device->node || device->whole)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        struct device *whole = devices[i];
        if (whole->source && whole->source->rank < device->source->rank &&
            twins_fit(whole, device->device_class) && is_same_hardware(whole, device))
            return whole;
    }
    return NULL;
}

void twins_join(struct device *whole, struct device *twin)
{
    whole->twin = twin;
    twin->whole = whole;
    twin->left_behind = false;
}

void twins_part(struct device *whole)
{
    assert(whole->twin);
    whole->twin->whole = NULL;
    whole->twin->left_behind = true;
    whole->twin = NULL;
}
