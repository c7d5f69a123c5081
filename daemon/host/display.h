/* The X display in the daemon's environment, which a client can bring up to date. */
#pragma once

#include <stdbool.h>

/* Call before there are threads. The environment itself is never changed after that. */
void display_init(void);

/* The authority may be NULL. Ignores a display that is not local. Returns whether it is news. */
bool display_set(const char *name, const char *authority);
