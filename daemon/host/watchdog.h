/*
 * Lets systemd restart a daemon that hangs, without waking one that is idle. This is the daemon's
 * half; watchdog_child.c has the other, and says how they work together.
 */
#pragma once

#include <uv.h>

struct watchdog;

/* Call once systemd has been told that we are ready. Returns NULL if there is no watchdog. */
struct watchdog *watchdog_create(uv_loop_t *loop);

/* Turns the watchdog off. Accepts NULL. */
void watchdog_destroy(struct watchdog *watchdog);
