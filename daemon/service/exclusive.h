/* Keeps other programs from hearing the pads that play in a session which wants them to itself. */
#pragma once

#include "service_state.h"

void service_update_exclusive(struct service *service);
