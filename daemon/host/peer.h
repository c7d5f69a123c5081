/* The sockets of the connected clients, and their turns on the loop. */
#pragma once

#include "buffer.h"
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

/* Sends what is new, as far as each socket takes it. */
void peers_send(struct host *host);

/* Has the next peers_send() look at them all, since what some wait for may have come. */
void peers_recheck(struct host *host);

/* Tells those who follow the service that it has changed. */
void peers_tell_change(struct host *host);

enum notice_audience {
    NOTICE_TO_ALL,
    NOTICE_TO_WAITING, /* those with a call under way */
};

/*
 * Sends a short message at once to clients that have pinged, ahead of what is queued for them. It
 * changes nothing else, so it is safe anywhere on the loop. Returns whether there was such a
 * client.
 */
bool peers_send_notice(struct host *host, enum notice_audience audience,
                       const struct buffer *notice);

void peers_close(struct host *host);
