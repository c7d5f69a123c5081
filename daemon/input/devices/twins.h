/*
 * Two backends may offer the same hardware in two classes, such as a wheel that is also a raw
 * joystick. The device of the less dominant backend then becomes a part of the other one, and is
 * called its twin. A twin is still heard, since bindings may name its inputs, but it always has the
 * same player as its whole.
 */
#pragma once

#include "device.h"

static inline bool device_is_twin(const struct device *device)
{
    return device->whole && device->whole->twin == device;
}

/* True for a twin with the same controls as its whole, unlike a gun's joystick on another node. */
bool twin_repeats_whole(const struct device *device);

/* Whether a part of that class would be the device's twin. */
bool twins_fit(const struct device *whole, const struct device_class *device_class);

/* Returns the device in the list whose twin `device` is to become, or NULL. */
struct device *twins_find_whole(struct device *const *devices, size_t count,
                                const struct device *device);

void twins_join(struct device *whole, struct device *twin);

/* Separates the two. The twin is not heard afterwards, since it is most likely leaving too. */
void twins_part(struct device *whole);
