/*
 * Notices when /dev/uinput appears or its permissions change, as they do when the user installs the
 * udev rule or comes back to the screen.
 */
#pragma once

#include "virtual_devices.h"

/* Set the host and the listener, and leave the rest zero. It must not move. */
struct access_watch {
    struct backend_host *host;
    const struct virtual_listener *listener;
    int inotify;
    struct backend_watch *watch; /* NULL until it has started */
};

/* Does nothing if it has started already. Without inotify, the listener is never called. */
void access_watch_start(struct access_watch *access);
void access_watch_finish(struct access_watch *access);
