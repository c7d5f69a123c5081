/*
 * A second connection, which pings the service to find out when it is back. Connecting alone
 * proves nothing: it also succeeds with a stopped daemon, and with a socket that systemd holds.
 */
#pragma once

#include "system.h"

struct probe {
    struct channel *channel; /* NULL while it is closed */
};

/* Connects and pings, unless it is open already. The answer makes the waker readable. */
void probe_open(struct probe *probe, const struct service_address *address,
                const struct waker *waker);

/* Closes the probe if the service has hung up or turned it away. It never waits. */
bool probe_is_answered(struct probe *probe, const struct waker *waker);

/* Hands over the channel, with the answer still unread. */
struct channel *probe_take_channel(struct probe *probe, const struct waker *waker);

void probe_close(struct probe *probe, const struct waker *waker);
