/*
 * A game forwards every pad that its engine sees, and a backend may well read the same one. This
 * finds the backend's device that is the same hardware as a forwarded pad: its match. Each device
 * is the match of at most one pad of a client, so two pads of one model stay two.
 *
 * The node or the serial number makes a match certain. Without those, pads of a model are paired
 * in the order in which they came, and the first press shows whether that guess was right.
 */
#pragma once

#include "device.h"

/* A fallback that stands for one piece of hardware, and not for its whole class. */
static inline bool device_is_forwarded_pad(const struct device *device)
{
    return device->fallback && !device->shared && !device->whole &&
           device->origin != ORIGIN_CHOSEN && device->group == GROUP_NONE;
}

/* Call whenever a device has come or gone, and before one that has gone is destroyed. */
void pad_matches_update(struct device *const *devices, size_t count);

/* Returns that client's forwarded pad whose match the device is, or NULL. */
struct device *pad_match_find_forwarded(struct device *const *devices, size_t count,
                                        const void *owner, const struct device *device);

/*
 * Call for a press of a forwarded pad. If that shows its match to be wrong, the pad gets the right
 * one, and the wrong one is returned. Otherwise this returns NULL.
 */
struct device *pad_match_check(struct device *const *devices, size_t count, struct device *pad);
