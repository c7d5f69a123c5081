/* Works out the paths of the service's sockets, in the same way for the daemon and its clients. */
#pragma once

#include <stdbool.h>
#include <sys/socket.h>
#include <sys/un.h>

/*
 * Takes the given path, else $INTERACT_SOCKET, else $XDG_RUNTIME_DIR/interact/socket. Returns NULL,
 * or why there is no address.
 */
const char *address_resolve(const char *path, struct sockaddr_un *out_address);

/*
 * Gives the socket for sandboxed games that goes with a main one: FOLDER/sandbox/NAME for
 * FOLDER/NAME. Returns false if that path is too long.
 */
bool address_for_sandboxes(const struct sockaddr_un *main_address, struct sockaddr_un *out_address);
