/* The part of `interactctl doctor` that checks the files of the settings folder. */
#pragma once

#include <interact.h>
#include <jansson.h>

/* It changes the current folder. */
void examine_settings(json_t *findings, interact_client *client, const json_t *status);

/* Reports what the service has noticed about the settings of the listed devices. */
void examine_notices(json_t *findings, const json_t *devices);
