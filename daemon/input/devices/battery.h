/* A device's battery, which is a part of it in the class "battery". */
#pragma once

#include "device.h"

struct battery_state {
    double level; /* up to 1; 0 if there is no battery, or nothing is known of it */
    bool is_charging;
};

/* The names of the inputs that stand for the battery of a device. */
struct battery_inputs {
    char level[MAX_NAME];
    char charging[MAX_NAME];
};

static inline bool device_is_battery(const struct device *device)
{
    return device->whole && device->whole->battery == device;
}

/* Returns false for a device of a class that has no battery. */
bool battery_name_inputs(const struct device *whole, struct battery_inputs *out_inputs);

struct battery_state battery_state_of(const struct device *whole);
