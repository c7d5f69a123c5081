/*
 * Waking a game costs more than all the rest of a report, and an 8 kHz mouse would do so a hundred
 * times in a frame. So in such a flood, movement is sent in batches. Nothing else ever waits, and
 * neither does the movement of slower devices.
 */
#pragma once

#include <stdbool.h>

#include "nanoseconds.h"

struct pacing {
    nanoseconds next_send; /* the earliest time at which movement may go out */
    nanoseconds deadline;  /* when a timer sends what has waited, if no report does; or NEVER */
};

/* Call when there is only movement to send. If that has to wait, this sets the deadline. */
bool pacing_allows_send(struct pacing *pacing, nanoseconds now);

/* Call when the timer has rung, before anything is sent. */
void pacing_follow_timer(struct pacing *pacing, nanoseconds now);
