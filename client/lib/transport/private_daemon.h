/*
 * Starts and ends an interactd of the client's own, as a child process, for when no service runs.
 */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Returns the connection to it, or -1 with errno set. The path may be NULL. */
int private_daemon_start(const char *path, bool without_hardware, pid_t *out_pid);

/* Call once the connection is closed, which ends it. Waits up to a second, then kills it. */
void private_daemon_reap(pid_t pid);

/* True if it has ended, and is then reaped. It never waits. */
bool private_daemon_has_ended(pid_t pid);

/* It must still be reaped. */
void private_daemon_kill(pid_t pid);
