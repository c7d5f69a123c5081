/*
 * Inputs whose name a device chooses for itself, such as a chat's "command/jump". The class keeps a
 * row of NAMED_INPUTS places for them, and `first` is the index at which that row starts.
 */
#pragma once

#include "device.h"

/* Gives the name a place, unless it has one. Fails with INPUT_NONE if all are taken. */
uint16_t named_input_declare(struct device *device, uint16_t first, const char *name,
                             struct failure *failure);

/* Returns the place that has the name, else a free one, else INPUT_NONE. */
uint16_t named_input_place(const struct device *device, uint16_t first, const char *name,
                           size_t length);

bool device_has_named_inputs(const struct device *device);
