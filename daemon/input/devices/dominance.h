/* Decides which backend is heard where two offer the same hardware. */
#pragma once

#include "device.h"

/* Sets `dominated` on each device of a backend. */
void dominance_update(struct device *const *devices, size_t count);

void device_source_set_partial(struct device_source *source,
                               const struct device_class *device_class, bool partial);
