/*
 * The stand-in serves a client while the service does not. Each library links one of two kinds:
 * libinteract starts a private daemon (linux/private_daemon.c), and libinteract-embedded runs the
 * core itself (daemon/embedded).
 */
#pragma once

#include "channel.h"
#include "options.h"

struct stand_in;

/*
 * True for a kind that starts within a poll and holds no hardware. It is used whenever the service
 * fails, and without waiting to see whether that comes back.
 */
extern const bool stand_in_is_instant;

/* Starts nothing yet. Returns NULL without memory. */
struct stand_in *stand_in_create(const interact_options *options);

/* Call once its channel is closed. Waits up to a second for it to end. Accepts NULL. */
void stand_in_destroy(struct stand_in *stand_in);

/* It must have ended, and it ends again when the channel is closed. Returns NULL on failure. */
struct channel *stand_in_start(struct stand_in *stand_in, interact_error **out_error);

/*
 * Returns true if it does not run. Otherwise `is_overdue` kills it, and a later call finds that it
 * has ended. It never waits.
 */
bool stand_in_has_ended(struct stand_in *stand_in, bool is_overdue);

/* Returns the last thing that it has said since its start, which tells why it failed; or "". */
const char *stand_in_last_words(struct stand_in *stand_in);
