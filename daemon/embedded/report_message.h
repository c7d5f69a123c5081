/*
 * A forwarded report as the call of device.set that the core would have unpacked. Packing and
 * unpacking it would take a quarter of the time from an event to its action.
 */
#pragma once

#include "reader.h"
#include "report.h"

/* The message points into the other members, and at the report's texts. */
struct report_message {
    struct message message;
    msgpack_object_kv parameters[3];
    msgpack_object_kv values[MAX_FORWARDED_VALUES];
    msgpack_object numbers[MAX_FORWARDED_VALUES][3];
};

/* A time of 0 is left out. */
void report_message_init(struct report_message *built, const struct report *report, double time);
