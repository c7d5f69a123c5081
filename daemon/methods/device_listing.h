/* The result of device.list. */
#pragma once

#include "call.h"

/* Lists what the caller's session hears, or without a session, what games would. */
bool device_list(struct call *call);
