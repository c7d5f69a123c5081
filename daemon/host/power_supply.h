/* Finds and reads the battery that the kernel shows in /sys for an input device. */
#pragma once

#include "battery.h"

/*
 * Takes a node such as /dev/input/event3 or /dev/hidraw0. Returns the battery's folder for the
 * caller to free, or NULL. It does not wait for the device.
 */
char *power_supply_find(const char *node);

/* The kernel may ask the device, and wait seconds for its answer. */
struct battery_state power_supply_read(const char *folder);
