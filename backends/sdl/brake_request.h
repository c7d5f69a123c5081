/* What the daemon says to interactd-brake, one packet at a time. */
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
