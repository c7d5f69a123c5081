/*
 * Tells clients that the daemon is busy when an answer is late, so that they do not take it for
 * hung. Only clients that have pinged get these notices.
 */
#pragma once

#include <stdbool.h>
#include <uv.h>

struct host;

struct busy_notices {
    uv_timer_t timer; /* runs while such a client has a call under way */
    bool has_warned;  /* in this callback of the loop */
};

void busy_notices_init(struct host *host);
void busy_notices_finish(struct host *host);

/* Call when a client that has pinged has a call which outlasts its turn. */
void busy_notices_start(struct host *host);

/* Call before work that may hold the loop for long. The warning ends with the callback. */
void busy_notices_warn(struct host *host);
void busy_notices_end_warning(struct host *host);
