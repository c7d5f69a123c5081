/* The service manager that may have started the daemon. */
#pragma once

/* Returns the listening socket that it has passed, or -1. */
int supervisor_take_socket(void);

/* Takes a line of sd_notify(), such as "READY=1". */
void supervisor_tell(const char *state);
