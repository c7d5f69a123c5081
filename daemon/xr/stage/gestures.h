/* Adds to each report of a hand device what its joints come to, whoever supplies them. */
#pragma once

#include "device.h"

/* Gives a device that has joints the inputs that follow from them. Leaves any other alone. */
void gestures_attach(struct device *device);

/* Call before the report is passed on. */
void gestures_follow(struct device *device);
