/* The displays in the daemon's environment, which a client can bring up to date. */
#pragma once

#include "service.h"

/* Call before there are threads. The environment itself is never changed after that. */
void display_init(void);

/*
 * Ignores a display that is not local, and a path that leads elsewhere for the client than for the
 * daemon, as in a sandbox. Returns whether there is news of an X display.
 */
bool display_adopt(const struct display_offer *offer);
