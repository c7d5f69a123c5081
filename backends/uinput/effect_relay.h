/*
 * Answers what games ask of a virtual pad's motors, in a thread of its own, and passes it on.
 *
 * A game holds the pad's lock until it has its answer, and whoever opens the pad waits for that
 * lock. SDL opens every new pad from within the daemon's loop, so the loop must not be the one that
 * answers: the two would wait for each other until the kernel gives up, after 30 seconds.
 */
#pragma once

#include <linux/input.h>

/* One packet on the socket. */
struct effect_news {
    struct input_event event; /* of type EV_FF, or else EV_UINPUT for an upload */
    struct ff_effect upload;
};

/*
 * Takes a descriptor of uinput, of which the thread keeps a copy. Returns a packet socket, or -1
 * with errno set. Closing that ends the thread.
 */
int effect_relay_start(int fd);
