/* The limits on the parameters of calls. The manual's page on the protocol lists them. */
#pragma once

#include "name_limits.h"

enum {
    CALL_MAX_PLAYERS = 64,
    CALL_MAX_ACTIONS = 1024,
    CALL_MAX_WATCHES = 1024,
    CALL_MAX_OUTPUTS = 256,
    CALL_MAX_PULSES = 32,
    CALL_MAX_NODES = 262144,
    CALL_MAX_GRASP_STEPS = 256,

    MAX_REPORT_VALUES = 1024, /* more than any class has inputs */
    MAX_DEVICE_KEYS = 70,
    MAX_LAYOUT_SIZE = 16 << 10,
    MAX_CHANNEL_NAME = MAX_NAME + sizeof "/255" - 1,
    MAX_RESTORED_CONTROLS = 1024,
    MAX_GRASP_FRAMES = 1024,
};
