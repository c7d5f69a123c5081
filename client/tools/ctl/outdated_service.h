/* After an upgrade, the service of the earlier version is still running. This finds and ends it. */
#pragma once

#include <stdbool.h>

#include "arguments.h"

/* True if a service answers, and is of another version than this program. */
bool service_is_outdated(const struct arguments *arguments);

/* For a service that systemd has not started. Returns once it has gone, or says why it has not. */
bool end_outdated_service(const struct arguments *arguments);
