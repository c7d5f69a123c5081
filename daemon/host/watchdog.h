/*
 * Sees to it that a daemon which hangs does no harm, without waking one that is idle. A child then
 * releases the virtual devices and ends the grabs, and lets systemd restart the daemon. This is the
 * daemon's half; watchdog_child.c has the other, and says how they work together.
 */
#pragma once

#include "backend.h"
#include "nanoseconds.h"

struct host;

/* It starts as zeros, and only watchdog.c looks inside. */
struct watchdog {
    struct watchdog_child *child; /* NULL while none runs */
    struct backend_guard *guards;
    uint64_t systemd_microseconds; /* 0 unless systemd's watchdog is in our care */
    void (*on_release)(void *data);
    void *data;
    int recent_losses; /* of children */
    nanoseconds last_loss;
    bool has_stopped;
};

/* Takes on systemd's watchdog, if it has one. Call once it has been told that we are ready. */
void watchdog_supervise(struct host *host);

/* Turns systemd's watchdog off, and ends the child for good. */
void watchdog_stop(struct host *host);

/* The function is called after everything has been released, once each guard has been told. */
void watchdog_set_listener(struct host *host, void (*on_release)(void *data), void *data);

/*
 * Call before work that may make input. After a hang, the release is then dealt with before what
 * has piled up meanwhile. It seldom costs a system call.
 */
void watchdog_catch_up(struct host *host);

/* See the functions of these names in backend.h. */
struct backend_guard *watchdog_guard(struct host *host, int fd, enum guard_kind kind,
                                     void (*on_release)(void *data), void *data);
void watchdog_set_holding(struct backend_guard *guard, bool is_holding);
void watchdog_unguard(struct backend_guard *guard);
