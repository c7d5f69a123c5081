/* Speaks to systemd, if that has started the daemon: takes its socket, and tells it our state. */
#pragma once

/* Returns the listening socket that it has passed, or -1. */
int supervisor_take_socket(void);

/* Takes a line of sd_notify(), such as "READY=1". */
void supervisor_tell(const char *state);
