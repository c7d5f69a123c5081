/* Connecting to a compositor's sockets without waiting for it. */
#pragma once

#include <sys/socket.h>

/* Returns a socket that does not block, and says who listens at its other end; or -1. */
int socket_reach(const char *path, struct ucred *out_peer);
