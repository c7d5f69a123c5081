/*
 * The rule for which devices a session gets. Where a backend, the X server and the game's window
 * all give the same input, it gets only one of them. focus_rule.h says when those are muted.
 */
#pragma once

#include "service_state.h"

/* True if the session is to have the device, as things are now. */
bool hearing_rule_admits(const struct service *service, const struct session *session,
                         const struct device *device);

/* True if any session on a real clock may hear the device, whichever client it belongs to. */
bool service_device_is_public(const struct service *service, const struct device *device);
