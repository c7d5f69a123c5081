/* What is printed on the hardware for an input. */
#pragma once

#include "device.h"

/* The device is the player's one of that class, or NULL. The text lasts until the next call. */
const char *label_description(const struct input_address *address, const struct device *device);
