/*
 * Adds up the haptics that every game has for each device, and sends the levels that have changed.
 */
#pragma once

#include "service_state.h"

void service_update_motors(struct service *service, nanoseconds now);
