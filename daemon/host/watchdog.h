/* The daemon's side of systemd's watchdog. watchdog_child.c says how it works. */
#pragma once

#include <uv.h>

struct watchdog;

/* Call once systemd has been told that we are ready. Returns NULL if there is no watchdog. */
struct watchdog *watchdog_create(uv_loop_t *loop);

/* Turns the watchdog off. Accepts NULL. */
void watchdog_destroy(struct watchdog *watchdog);
