/*
 * Keeps track of where the user's X server and Wayland compositor are. They start out as the
 * daemon's environment says, and each client can bring news of them.
 */
#pragma once

#include "backend.h"
#include "service.h"

#define X_SOCKET_FOLDER "/tmp/.X11-unix"

/* Call before there are threads, since it adds an entry to the environment. */
void display_init(struct display *display);

/*
 * Ignores a display that is not local, and a path that leads elsewhere for the client than for the
 * daemon, as in a sandbox. Returns whether there is news of an X display.
 */
bool display_adopt(struct display *display, const struct display_offer *offer);

/* These take a value of DISPLAY or of WAYLAND_DISPLAY, and try its socket without waiting. */
bool display_is_x_server_running(const char *name);
bool display_is_compositor_running(const char *name);
