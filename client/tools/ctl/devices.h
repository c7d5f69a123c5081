/* For the commands whose first operand is a device: finds it, and saves its settings. */
#pragma once

#include <interact.h>
#include <jansson.h>

#include "arguments.h"

/* Returns the item of device.list that the text names; or NULL, after printing an error. */
const json_t *find_device(const json_t *devices, const char *text);

/* Takes over the settings, disconnects the client, and returns the exit status. */
int configure_device(const struct arguments *arguments, interact_client *client, json_t *settings);
