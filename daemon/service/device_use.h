/*
 * Says which inputs the running games read. A recording uses this to leave out other keys, and a
 * backend to keep from the desktop only what a game uses.
 */
#pragma once

#include "service_state.h"

/* True if some session hears the device just now and, unless the path is NULL, reads that path. */
bool service_device_is_heard(const struct service *service, const struct device *device,
                             const char *path);

/* True if a game with focus binds or reads an input of it that the user works on purpose. */
bool service_device_is_used(const struct service *service, const struct device *device);
