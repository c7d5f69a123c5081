/*
 * The channel that a client uses just now, with its alarms, and the one descriptor on which a game
 * can wait for all of them. Nothing outside this folder makes a system call.
 */
#pragma once

#include "system.h"

enum transport_alarm {
    ALARM_RECONNECT,
    ALARM_LIVENESS,
    ALARM_COUNT,
};

struct transport {
    struct channel *channel;    /* NULL while there is no connection */
    double alarms[ALARM_COUNT]; /* when each goes off, or INFINITY */
    bool is_ready;              /* the next poll has something to find */
    bool is_full; /* the channel did not take all of the last send, and is watched for room */

    /* Most games never ask for the descriptor, and so are spared the system calls that set it. */
    struct waker waker;
    bool is_waited_on;
    bool waker_flag;
    double waker_time;
};

/* Fails if descriptors run out. The transport is to be finished even then. */
bool transport_init(struct transport *transport, interact_error **out_error);
void transport_finish(struct transport *transport);

/* Takes over a channel, and destroys it on failure. */
bool transport_open(struct transport *transport, struct channel *channel,
                    interact_error **out_error);

/* Also wakes the game, so that its next poll notices. Does nothing without a connection. */
void transport_close(struct transport *transport);

/* These never wait, and may move no bytes. They return false if the connection has ended. */
bool transport_send(struct transport *transport, const char *bytes, size_t size, size_t *out_sent);
bool transport_receive(struct transport *transport, char *room, size_t size, size_t *out_received);

/* See `hand_over` in channel.h. Returns false if the report is yet to be sent. */
bool transport_hand_over(struct transport *transport, const struct report *report, double time);

/* True if the other end is a process of its own, which can hang while the game runs. */
static inline bool transport_is_remote(const struct transport *transport)
{
    return transport->channel && transport->channel->fd >= 0;
}

/* True if a remote end has sent something, or has closed the connection. */
bool transport_has_input(const struct transport *transport);

/* Seconds on a monotonic clock, which is that of all deadlines. */
static inline double transport_now(void)
{
    return system_now();
}

/* Waits until it is worth sending or receiving. Returns false if the deadline had passed. */
bool transport_wait(const struct transport *transport, double deadline);

/* Returns the game's descriptor, and keeps it up to date from now on. */
int transport_fd(struct transport *transport);

/* Makes the game's descriptor readable although nothing new has arrived, or ends that. */
void transport_set_ready(struct transport *transport, bool ready);

/* Makes the game's descriptor readable after so many seconds. 0 cancels the alarm. */
void transport_set_alarm(struct transport *transport, enum transport_alarm alarm, double seconds);

/* True once for each time that the alarm goes off. */
bool transport_alarm_has_rung(struct transport *transport, enum transport_alarm alarm);
