/*
 * Hardware that two backends offer in two classes: a wheel, say, that is also a raw joystick. The
 * later one is not silenced, since bindings may name it, but becomes a part of the first: its twin.
 */
#pragma once

#include "device.h"

static inline bool device_is_twin(const struct device *device)
{
    return device->whole && device->whole->twin == device;
}

/* Whether a part of that class would be the device's twin. */
bool twins_fit(const struct device *whole, const struct device_class *device_class);

/* Returns the one among them whose twin a backend's device is to become, or NULL. */
struct device *twins_find_whole(struct device *const *devices, size_t count,
                                const struct device *device);

void twins_join(struct device *whole, struct device *twin);

/* The twin is not heard by itself, since it is most likely about to leave as well. */
void twins_part(struct device *whole);
