/*
 * Gets a client its connection: to the service's socket, to a private daemon that it starts, or
 * the one that the game gave.
 */
#pragma once

#include <sys/types.h>

#include "address.h"
#include "options.h"

struct dialer {
    struct sockaddr_un address;
    const char *no_address; /* NULL, or why there is none */
    int given;              /* the game's own connection, which is then the only one; else -1 */
    char *daemon_path;
    bool may_start;
    bool without_hardware;
    pid_t daemon; /* a private one, else 0 */
};

/* The dialer is to be finished even after a failure. */
bool dialer_init(struct dialer *dialer, const interact_options *options,
                 interact_error **out_error);

/* Call once the connection is closed. Waits up to a second for a private daemon. */
void dialer_finish(struct dialer *dialer);

/*
 * Returns true if there is no private daemon, or if it has ended. Otherwise `is_overdue` kills it,
 * and a later call finds it ended. It never waits.
 */
bool dialer_reap_daemon(struct dialer *dialer, bool is_overdue);

/* These return a socket, or -1. None waits. The first tries the other two in turn. */
int dialer_connect(struct dialer *dialer, interact_error **out_error);
int dialer_reach_service(const struct dialer *dialer);
int dialer_start_daemon(struct dialer *dialer);
