/*
 * Two backends may offer the same hardware, as SDL and the kernel both offer a pad. Only one of the
 * two devices is then heard, and the other is said to be dominated.
 */
#pragma once

#include "device.h"

/* Sets `dominated` on each device of a backend. */
void dominance_update(struct device *const *devices, size_t count);

/* Notes whether a backend hears only some of the machine's devices of that class. */
void device_source_set_partial(struct device_source *source,
                               const struct device_class *device_class, bool partial);
