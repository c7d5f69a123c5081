/*
 * The sockets of the connected clients. This reads their requests, gives each client a short turn
 * on the loop, and sends what the service has for them without ever waiting.
 */
#pragma once

#include "loop.h"

/*
 * Takes over the descriptor. Returns false, having logged why, if it is of no use. The source is
 * NULL unless the client is a backend's child process.
 */
bool peer_create(struct host *host, int fd, const struct device_source *source);

/* The same for a client of the socket for sandboxes, who is turned away if there are too many. */
void peer_create_sandboxed(struct host *host, int fd, pid_t pid);

/* Tells a client why it is not served, and closes the descriptor. */
void peer_turn_away(struct host *host, int fd, const struct failure *reason);

/*
 * Every callback of the loop ends with this. It lets the service finish its step, sends the clients
 * what came of it, and schedules the next tick.
 */
void host_settle(struct host *host);

/* Sends what is new, as far as each socket takes it. */
void peers_send(struct host *host);

/* Has the next peers_send() look at them all, since what some wait for may have come. */
void peers_recheck(struct host *host);

void peers_close(struct host *host);
