/*
 * All that the library needs of the operating system, besides a stand-in for the service. The
 * folders beside this file have it for each system.
 */
#pragma once

#include "channel.h"
#include "interact.h"

/* Seconds on a monotonic clock. */
double system_now(void);

/* Sleeps for so long, or until `fd` can be read, or written if `wants_room`. It may be -1. */
void system_wait(int fd, bool wants_room, double seconds);

/* The waker is the one descriptor that a game waits on. On Windows, all of these are -1. */
struct waker {
    int fd;
    int flag;
    int timer;
};

/* Fails if descriptors run out. The waker is to be finished even then. */
bool waker_init(struct waker *waker, interact_error **out_error);
void waker_finish(struct waker *waker);

/* Makes the waker readable whenever `fd` is, and with `wants_room` also whenever that has room. */
bool waker_watch(const struct waker *waker, int fd, interact_error **out_error);
void waker_want_room(const struct waker *waker, int fd, bool wants_room);
void waker_unwatch(const struct waker *waker, int fd);

/* It is also readable while its flag is set, and from its time on, which may be INFINITY. */
void waker_set_flag(const struct waker *waker, bool is_set);
void waker_set_time(const struct waker *waker, double time);

/* Where the service listens. */
struct service_address {
    const char *problem; /* NULL, or why there is no path */
    char path[108];
};

/* The given path may be NULL. */
void system_locate_service(struct service_address *out_address, const char *given);

/* Returns NULL on failure. `out_is_absent` then says whether that is only because none runs. */
struct channel *system_connect(const struct service_address *address, bool *out_is_absent,
                               interact_error **out_error);

/* Takes over a socket that the game has connected. Returns NULL on failure. */
struct channel *system_adopt(int fd, interact_error **out_error);
