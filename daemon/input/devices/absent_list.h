/* Remembers where devices were that have left, and recognises them when they return. */
#pragma once

#include "device.h"
#include "player_set.h"

/* What is remembered of the placement of a device that is away. */
struct former_place {
    player_set players;
    bool chosen;
    bool overrides; /* it holds even against a pin */
    bool is_idle;
    bool is_used_pad; /* its player is waiting for it */
    bool relieves;    /* the pad that has its slot is about to leave in its favour */

    /* For a keyboard, mouse or cursor that the last daemon heard; else NULL. */
    const struct device_class *desk_class;
    bool is_of_window;
};

/* A device that has left, remembered for its return. */
struct absent_device {
    char *id;
    char *hardware_key; /* its class, with its serial number or its port; may be NULL */
    struct former_place place;
};

/* Devices that are away, and where they go when they return. All zeros is an empty list. */
struct absent_list {
    struct absent_device *devices;
    size_t count;
    size_t capacity;
};

/* A full list forgets its oldest. */
void absent_list_add(struct absent_list *list, const char *id, struct former_place place);
void absent_list_finish(struct absent_list *list);

/* Adds a device that is leaving now, so that it is also known by its serial number or its port. */
void absent_list_add_device(struct absent_list *list, const struct device *device,
                            struct former_place place);
void absent_list_forget(struct absent_list *list, size_t index);

/* Returns the device's own entry, or the list's count. */
size_t absent_list_find(const struct absent_list *list, const struct device *device);

/* The same, but a keyboard or a mouse may get the entry of another that stood for it. */
size_t absent_list_find_seat(const struct absent_list *list, const struct device *device);
