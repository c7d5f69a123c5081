/*
 * Recognises the input that the desktop keeps for itself, or repeats. A keyboard or a mouse that is
 * read from the kernel reports every press, also those that the focused window never gets.
 */
#pragma once

#include "service_state.h"

/*
 * The desktop makes a click of a pen's or a finger's press, and neither XWayland nor a game's
 * window says so. This takes such a click out of a mouse's report, if a game has had the press
 * itself.
 */
void service_drop_repeated_click(const struct service *service, struct device *device);

/* True if a press or a movement of a backend's input would not reach the focused window. */
bool service_desktop_takes(const struct service *service, const struct device *device,
                           uint16_t index);
