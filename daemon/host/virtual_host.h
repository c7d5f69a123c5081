/* Gives the daemon its virtual devices. */
#pragma once

#include "virtual_devices.h"

struct host;

/*
 * Call it once, and destroy the set before the loop is closed. In a build without uinput, the set
 * refuses to make any device, and says why.
 */
struct virtual_devices *host_create_virtual_devices(struct host *host,
                                                    struct virtual_listener listener);
