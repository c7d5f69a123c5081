/* Turns a compositor's message Changed, whose arguments compositor.h lists, into a focus report. */
#pragma once

#include <systemd/sd-bus.h>

#include "desktop.h"

/*
 * Fills an empty report, which stays FOCUS_UNKNOWN if the message has other arguments. It leaves
 * out the compositor's own windows, since many a game is a child of that process.
 */
void focus_message_read(sd_bus_message *message, pid_t compositor, struct focus_report *out_report);

/* Frees the list of windows, and makes the report empty. */
void focus_message_finish(struct focus_report *report);
