/* Inputs whose last segment a device chooses, such as a chat's "command/jump". */
#pragma once

#include "device.h"

/* Gives the name one of the device's free places, among the neighbours from `first` on. */
uint16_t named_input_declare(struct device *device, uint16_t first, const char *name,
                             struct failure *failure);

/* Returns the place that has the name, else a free one, else INPUT_NONE. */
uint16_t named_input_place(const struct device *device, uint16_t first, const char *name,
                           size_t length);

bool device_has_named_inputs(const struct device *device);
