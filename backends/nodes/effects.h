/*
 * Force feedback on one event node. Nothing here waits for the device: a child process does that.
 * It gets one request at a time, so of changes that come too fast only the latest is sent.
 */
#pragma once

#include "backend.h"
#include "effect_request.h"

struct effects;

/*
 * The child shares the descriptor, which stays the caller's. `on_idle` is called between two
 * requests. Returns NULL, having logged why, if the child cannot be started.
 */
struct effects *effects_create(struct backend_host *host, int fd, const char *device_name,
                               void (*on_idle)(void *data), void *data);

/* The effects stop when the caller has closed the node too. This and the rest accept NULL. */
void effects_destroy(struct effects *effects);

/*
 * Sets what a slot plays, or with NULL stops it. The effect is renewed from the daemon's loop, so
 * it runs out after its length if the daemon hangs.
 */
void effects_set(struct effects *effects, enum effect_slot number, const struct ff_effect *effect);

/* True while a request is under way. Reading the node is then safe, but an ioctl could wait. */
bool effects_are_busy(const struct effects *effects);
