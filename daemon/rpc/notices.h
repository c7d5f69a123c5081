/* Sends a client what it has not just asked for: its session's changes, and events. */
#pragma once

#include "call.h"

/* Hands what a session has to say to the connection. */
struct observer connection_observer(struct connection *connection);

/* Begins an event that is the connection's own. outbox_end_event() ends it. */
struct writer *connection_begin_event(struct connection *connection, const char *name,
                                      nanoseconds now);
