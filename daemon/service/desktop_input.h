/*
 * Recognises the input that the desktop keeps for itself. A keyboard or a mouse that is read from
 * the kernel reports every press, also those that the focused window never gets.
 */
#pragma once

#include "service_state.h"

/* True if a press or a movement of a backend's input would not reach the focused window. */
bool service_desktop_takes(const struct service *service, const struct device *device,
                           uint16_t index);
