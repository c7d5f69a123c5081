/*
 * Sorts devices into a few kinds. Depending on the focus, a session hears all the devices of a kind
 * or none of them.
 */
#pragma once

#include "device.h"

enum input_kind {
    OWN_INPUT = 1 << 0,          /* what the session's own client supplies, but for XR */
    KERNEL_DESK_INPUT = 1 << 1,  /* keyboards, mice, pens and touch screens on event nodes */
    DISPLAY_DESK_INPUT = 1 << 2, /* those of the display server */
    SHARED_DESK_INPUT = 1 << 3,  /* those that other clients supply */
    XR_INPUT = 1 << 4,
    PADS_INPUT = 1 << 5, /* pads, joysticks, wheels and light guns */
    ROOM_INPUT = 1 << 6, /* chat, cards and lamps */

    BACKEND_DESK_INPUT = KERNEL_DESK_INPUT | DISPLAY_DESK_INPUT,
    DESK_INPUT = BACKEND_DESK_INPUT | SHARED_DESK_INPUT,
    ALL_INPUT = OWN_INPUT | DESK_INPUT | XR_INPUT | PADS_INPUT | ROOM_INPUT,
};

/* Whether it is a keyboard, a mouse or a cursor. A pad's touchpad is not. */
static inline bool device_is_of_desk(const struct device *device)
{
    return device_whole_or_self(device)->group == GROUP_DESK;
}

/* Returns the device's kind in the session of that client. A part has that of its whole. */
static inline enum input_kind device_input_kind(const struct device *device, const void *client)
{
    device = device_whole_or_self(device);
    if (device->group == GROUP_XR)
        return XR_INPUT;
    if (!device->source && device->owner == client)
        return OWN_INPUT;
    if (device->group == GROUP_ROOM)
        return ROOM_INPUT;
    if (device->group != GROUP_DESK)
        return PADS_INPUT;
    if (!device->source)
        return SHARED_DESK_INPUT;
    if (device->aggregate)
        return DISPLAY_DESK_INPUT;
    return KERNEL_DESK_INPUT;
}

/*
 * True if a client that hears those kinds hears the device. A dominated keyboard or mouse is heard
 * only while it is grabbed, since its input otherwise comes through the display server as well.
 */
static inline bool device_is_heard(const struct device *device, const void *client, unsigned kinds)
{
    if (device_whole_or_self(device)->dominated && !device->is_grabbed)
        return false;
    return kinds & device_input_kind(device, client);
}
