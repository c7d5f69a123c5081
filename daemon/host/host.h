/*
 * The Linux process around the service. It runs the event loop, and connects the service to its
 * clients, the backends, the desktops and the user's files.
 */
#pragma once

enum {
    EXIT_USAGE = 2
};

struct host_options {
    const char *socket_path; /* NULL for the usual one, as are the next two */
    const char *config_dir;
    const char *backends;
    int client_fd; /* serve only this connection, and end with it; -1 to listen on the socket */
};

/* Runs until a signal or the one client ends it. Returns the exit status. */
int host_run(const struct host_options *options);
