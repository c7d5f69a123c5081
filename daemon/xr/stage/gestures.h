/*
 * Works out a hand's gestures, such as a pinch, from its joints, and adds them to each report of a
 * hand device. So they are the same whichever backend or client supplies the joints.
 */
#pragma once

#include "service.h"

/* Gives a device that has joints the inputs that follow from them. Leaves any other alone. */
void gestures_attach(struct device *device);

/* Call before the report is passed on. The head is that of the same supplier's poses. */
void gestures_follow(const struct service *service, struct device *device);
