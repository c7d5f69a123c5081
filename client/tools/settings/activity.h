/*
 * Keeps the live value of each input, from the "record" events of the service. Devices are given by
 * their ids.
 */
#pragma once

#include "data.h"

void activity_hear(const json_t *line);

/* Releases are missed while the window is without focus, so nothing counts as held after that. */
void activity_release_all(void);

/* Returns a map from each input that has reported to its value. */
const json_t *activity_values(const char *device);

/* The same for the device's parts, such as a pad's gyro. */
const json_t *activity_part_values(const char *device);

/* Whether something of the device is pressed, or just was. */
bool activity_is_lit(const char *device);

/* Returns the device that was last pressed, or NULL. */
const char *activity_last_device(void);

/* Returns the "device" and "input" of the axis of that class that was last pushed, or NULL. */
const json_t *activity_last_axis(const char *class_name);
