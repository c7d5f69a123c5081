/* Where the service listens. */
#pragma once

#include <sys/socket.h>
#include <sys/un.h>

/*
 * Takes the given path, else $INTERACT_SOCKET, else $XDG_RUNTIME_DIR/interact/socket. Returns NULL,
 * or why there is no address.
 */
const char *address_resolve(const char *path, struct sockaddr_un *out_address);
