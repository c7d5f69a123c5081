/*
 * A channel carries the protocol's bytes both ways. It is a socket to a daemon, or leads straight
 * into the core in the game's own process. None of its functions waits.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct channel;
struct report;

/* Those that return a bool may move no bytes, and return false if the other end is gone. */
struct channel_functions {
    bool (*send)(struct channel *channel, const char *bytes, size_t size, size_t *out_sent);
    bool (*receive)(struct channel *channel, char *room, size_t size, size_t *out_received);

    /* As `receive`, but the bytes stay. Only a channel with a descriptor has it. */
    bool (*peek)(struct channel *channel, char *room, size_t size, size_t *out_received);

    /*
     * Has a report handled at once, without turning it into bytes. Only a channel into the core has
     * it. If it returns false, send the report in the usual way.
     */
    bool (*hand_over)(struct channel *channel, const struct report *report, double time);

    void (*destroy)(struct channel *channel);
};

struct channel {
    const struct channel_functions *functions;

    /* Either a descriptor tells when there is something to receive, or else a time does. */
    int fd;     /* or -1 */
    double due; /* on the clock of system_now(), or INFINITY */
};
