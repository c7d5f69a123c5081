/* Opens a TCP connection to a server, with a deadline that also covers looking up its name. */
#pragma once

#include "bridge.h"

/*
 * Looks the host up and tries each of its addresses, while the bridge goes on hearing the service
 * and signals. Returns a socket that does not block, or -1.
 */
int tcp_connect(struct bridge *bridge, const char *host, int port, nanoseconds deadline,
                struct failure *failure);
