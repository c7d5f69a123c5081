/*
 * The packet that the daemon sends its child interactd-brake while a pad's motors run. It holds the
 * report that would stop them, which the child writes if no further packet comes in time.
 */
#pragma once

#include <stdint.h>

#include "launch.h"

enum {
    BRAKE_NODE_FD = CHILD_FIRST_FD,
    BRAKE_SOCKET_FD = CHILD_SECOND_FD,
    BRAKE_MILLISECONDS = 500, /* after a request, unless another comes */
    MAX_STOP_REPORT = 78,
};

/* The HID output report that stops a pad's motors. A size of 0 says that they are still. */
struct stop_report {
    uint8_t size;
    uint8_t bytes[MAX_STOP_REPORT];
};
