/* Gives a backend's device the part that stands for its battery, once there is news of one. */
#pragma once

#include "battery.h"
#include "service_state.h"

/* The part leaves with its device. Nothing happens for a class that has no battery. */
void service_set_battery(struct service *service, struct device *whole, struct battery_state state,
                         nanoseconds now);
