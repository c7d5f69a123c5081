/* Makes each pad's lights show the number of its player. */
#pragma once

#include "service_state.h"

void service_update_player_leds(struct service *service, nanoseconds now);
