/*
 * The packets with which the daemon has its child interactd-effects start and stop force feedback,
 * and the child's answers.
 */
#pragma once

#include <linux/input.h>
#include <stdbool.h>

#include "launch.h"

enum {
    EFFECTS_NODE_FD = CHILD_FIRST_FD,
    EFFECTS_SOCKET_FD = CHILD_SECOND_FD,
};

/* A node plays one effect in each slot. */
enum effect_slot {
    SLOT_FORCE,
    SLOT_SPRING,
    SLOT_DAMPER,
    SLOT_RUMBLE,
    SLOT_COUNT,
};

/* The answer is an int: 0, or an errno, after which the slot is empty. */
struct effect_request {
    enum effect_slot slot;
    struct ff_effect effect; /* of type 0 to stop the slot */
    bool uploads;
    bool plays;
};
