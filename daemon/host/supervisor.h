/* Speaks to systemd, if that has started the daemon: takes its socket, and tells it our state. */
#pragma once

#include <stdint.h>

/* Returns the listening socket that it has passed, or -1. */
int supervisor_take_socket(void);

/* Takes a line of sd_notify(), such as "READY=1". */
void supervisor_tell(const char *state);

/* Returns how long it waits for a sign of life from this process, or 0 if it does not. */
uint64_t supervisor_watchdog_microseconds(void);
