#include "pointer.h"

void pointer_set(const struct pointer *pointer, const char *input, double value)
{
    pointer->host->set(pointer->host, pointer->device, input, value);
}

void pointer_set_pair(const struct pointer *pointer, const char *input, double x, double y)
{
    pointer->host->set_value(pointer->host, pointer->device, input, &(union value){{x, y}});
}

double pointer_axis(const struct pointer *pointer, unsigned code)
{
    int value = libevdev_get_event_value(pointer->node->evdev, EV_ABS, code);
    return input_node_fraction(pointer->node, code, value);
}

bool pointer_key(const struct pointer *pointer, unsigned code)
{
    return libevdev_get_event_value(pointer->node->evdev, EV_KEY, code);
}

void pointer_set_grabbed(struct pointer *pointer, bool grabbed)
{
    if (pointer->is_grabbed != grabbed)
        node_grab_wish(pointer->node, grabbed ? GRAB_AT_ONCE : GRAB_NEVER);
    pointer->is_grabbed = grabbed;
}
