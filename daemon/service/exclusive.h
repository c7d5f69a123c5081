/*
 * Keeps other programs from hearing the devices that play in a session which wants them to itself.
 */
#pragma once

#include "service_state.h"

void service_update_exclusive(struct service *service);

/* False for a joystick or the like that no line binds, which an emulation would only silence. */
bool service_can_pass_on(const struct session *session, const struct placement *placement);
