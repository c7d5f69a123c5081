/* Virtual devices that are only memory. A key that goes down or up twice in a row is a finding. */
#pragma once

#include <linux/input-event-codes.h>

#include "virtual_devices.h"

struct memory_devices {
    struct virtual_devices functions; /* first, so that a pointer to it is one to this */
    struct virtual_listener listener;
    bool is_denied; /* as without the udev rule */

    int pad_count;
    int pads_made; /* ever */
    bool has_desk;
    struct virtual_pad_state pads[MAX_VIRTUAL_PADS];
    bool keys[KEY_CNT];
    size_t keys_down;
    long presses;
    struct mouse_movement moved; /* in all */
    char typed[256];             /* the latest changes, such as "+w -w"; a mouse's are numbers */
};

void memory_devices_init(struct memory_devices *devices, struct virtual_listener listener);
