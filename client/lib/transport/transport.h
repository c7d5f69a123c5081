/*
 * The library's use of Linux while it is connected: the socket, the clock, and the one descriptor
 * that a game waits on. Nothing outside this folder makes a system call.
 */
#pragma once

#include "interact.h"

enum transport_alarm {
    ALARM_RECONNECT,
    ALARM_LIVENESS,
    ALARM_COUNT,
};

struct transport {
    int socket;              /* -1 while there is no connection */
    int epoll;               /* what the game waits on: the socket, `ready` and the alarms */
    int ready;               /* an eventfd, set while the next poll has something to find */
    int alarms[ALARM_COUNT]; /* timerfds */
    bool is_ready;
    bool is_full; /* the socket did not take all of the last send, and is watched for room */
};

/* Fails if descriptors run out. The transport is to be finished even then. */
bool transport_init(struct transport *transport, interact_error **out_error);
void transport_finish(struct transport *transport);

/* Takes over a connected socket, and closes it on failure. */
bool transport_open(struct transport *transport, int socket, interact_error **out_error);

/* Also wakes the game, so that its next poll notices. Does nothing without a connection. */
void transport_close(struct transport *transport);

/* These never wait, and may move no bytes. They return false if the connection has ended. */
bool transport_send(struct transport *transport, const char *bytes, size_t size, size_t *out_sent);
bool transport_receive(const struct transport *transport, char *room, size_t size,
                       size_t *out_received);

/* True if transport_receive() would get something, or would find the connection closed. */
bool transport_has_input(const struct transport *transport);

/* Seconds on a monotonic clock, which is that of all deadlines. */
double transport_now(void);

/* Waits until it is worth sending or receiving. Returns false if the deadline had passed. */
bool transport_wait(const struct transport *transport, double deadline);

/* Makes the game's descriptor readable although nothing new has arrived, or ends that. */
void transport_set_ready(struct transport *transport, bool ready);

/* Makes the game's descriptor readable after so many seconds. 0 cancels the alarm. */
void transport_set_alarm(const struct transport *transport, enum transport_alarm alarm,
                         double seconds);

/* True once for each time that the alarm goes off. */
bool transport_alarm_has_rung(const struct transport *transport, enum transport_alarm alarm);
