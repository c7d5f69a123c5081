/* Makes the virtual devices through the kernel's uinput. */
#pragma once

#include "virtual_devices.h"

/* The host must outlast the set. */
struct virtual_devices *uinput_create(struct backend_host *host, struct virtual_listener listener);
