/* The limits that only calls have. The manual's page on the protocol lists them. */
#pragma once

#include "name_limits.h"

enum {
    MAX_REPORT_VALUES = 1024, /* more than any class has inputs */
    MAX_DEVICE_KEYS = 70,
    MAX_LAYOUT_SIZE = 16 << 10,
    MAX_CHANNEL_NAME = MAX_NAME + sizeof "/255" - 1,
    MAX_RESTORED_CONTROLS = 1024,
    MAX_GRASP_FRAMES = 1024,
};

enum {
    PROTOCOL_REVISION = 1, /* goes up in each release whose library makes calls that are new */
};
