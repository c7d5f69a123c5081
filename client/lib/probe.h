/*
 * A second connection, which finds out when the service is back. That a connection succeeds shows
 * nothing: the socket of a stopped daemon takes it too, and so does that of systemd.
 */
#pragma once

#include "dialer.h"
#include "link.h"

/* All zeros is a probe that is closed. */
struct probe {
    bool is_open;
    int socket;
};

/* Connects and pings, unless it is open already. The answer makes the link's epoll readable. */
void probe_open(struct probe *probe, const struct dialer *dialer, const struct link *link);

/* Closes the probe if the service has hung up or turned it away. It never waits. */
bool probe_is_answered(struct probe *probe, const struct link *link);

/* Hands over the socket, with the answer still unread. */
int probe_take_socket(struct probe *probe, const struct link *link);

void probe_close(struct probe *probe, const struct link *link);
