/*
 * Passes a device's report on to the players who have the device. Every key press comes this way.
 */
#pragma once

#include "session_state.h"

/* No player gets the report of a device that the session does not hear. */
void session_report(struct session *session, const struct device *device, nanoseconds now);
