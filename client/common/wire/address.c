#include "address.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *address_resolve(const char *path, struct sockaddr_un *out_address)
{
    const char *suffix = "";
    if (!path || !*path)
        path = getenv("INTERACT_SOCKET");
    if (!path || !*path) {
        path = getenv("XDG_RUNTIME_DIR");
        suffix = "/interact/socket";
    }
    if (!path || !*path)
        return "neither INTERACT_SOCKET nor XDG_RUNTIME_DIR is set, so there is no socket path";

    *out_address = (struct sockaddr_un){.sun_family = AF_UNIX};
    size_t room = sizeof out_address->sun_path;
    if ((size_t)snprintf(out_address->sun_path, room, "%s%s", path, suffix) >= room)
        return "the socket's path is longer than the limit of 107 bytes";
    return NULL;
}

bool address_for_sandboxes(const struct sockaddr_un *main_address, struct sockaddr_un *out_address)
{
    const char *path = main_address->sun_path;
    const char *slash = strrchr(path, '/');
    const char *name = path;
    if (slash)
        name = slash + 1;

    *out_address = (struct sockaddr_un){.sun_family = AF_UNIX};
    size_t room = sizeof out_address->sun_path;
    int length =
        snprintf(out_address->sun_path, room, "%.*ssandbox/%s", (int)(name - path), path, name);
    return (size_t)length < room;
}
