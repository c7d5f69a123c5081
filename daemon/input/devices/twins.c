#include "twins.h"

bool twins_fit(const struct device *whole, const struct device_class *device_class)
{
    return whole->device_class->leading_input && !whole->twin && !whole->whole &&
           device_class->group == GROUP_NONE && !device_class->leading_input;
}

/* A gun that is a mouse often has a joystick's node beside that, for another of its modes. */
static bool is_same_hardware(const struct device *whole, const struct device *device)
{
    size_t length = strcspn(whole->port, "/");
    bool same_socket = strncmp(whole->port, "usb-", strlen("usb-")) == 0 &&
                       strcspn(device->port, "/") == length &&
                       strncmp(whole->port, device->port, length) == 0;
    return strcmp(whole->node, device->node) == 0 ||
           (same_socket && whole->group == GROUP_NONE && whole->device_class->group != GROUP_NONE);
}

struct device *twins_find_whole(struct device *const *devices, size_t count,
                                const struct device *device)
{
    for (size_t i = 0; device->source && *device->node && !device->whole && i < count; i++) {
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
    whole->twin->whole = NULL;
    whole->twin->left_behind = true;
    whole->twin = NULL;
}
