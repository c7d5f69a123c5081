/*
 * There is one set of virtual devices, so only one emulation plays at a time. This decides which,
 * and whether it may type.
 */
#pragma once

#include "service_state.h"

/*
 * Returns the emulation that is to play, or NULL. Each session's own grant comes from the callback.
 */
struct session *emulation_choose(const struct service *service,
                                 unsigned (*granted_to)(const struct session *session));

/* True if keys from the emulation that plays would go to a window that they are meant for. */
bool emulation_may_type(const struct service *service, const struct session *session);

/* True if the report of a keyboard completes the chord that ends every grab. */
bool emulation_is_escape(const struct device *device);
