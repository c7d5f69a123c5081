/*
 * A second connection, which pings the service to find out when it is back. Connecting alone
 * proves nothing: it also succeeds with a stopped daemon, and with a socket that systemd holds.
 */
#pragma once

#include "dialer.h"
#include "transport.h"

/* All zeros is a probe that is closed. */
struct probe {
    bool is_open;
    int socket;
};

/* Connects and pings, unless it is open already. The answer makes the game's descriptor readable.
 */
void probe_open(struct probe *probe, const struct dialer *dialer,
                const struct transport *transport);

/* Closes the probe if the service has hung up or turned it away. It never waits. */
bool probe_is_answered(struct probe *probe, const struct transport *transport);

/* Hands over the socket, with the answer still unread. */
int probe_take_socket(struct probe *probe, const struct transport *transport);

void probe_close(struct probe *probe, const struct transport *transport);
