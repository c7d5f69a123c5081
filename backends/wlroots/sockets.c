#include "sockets.h"

#include <stdio.h>
#include <sys/un.h>
#include <unistd.h>

int socket_reach(const char *path, struct ucred *out_peer)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t room = sizeof address.sun_path;
    if ((size_t)snprintf(address.sun_path, room, "%s", path) >= room)
        return -1;
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return -1;
    if (connect(fd, (const struct sockaddr *)&address, sizeof address) == 0 &&
        getsockopt(fd, SOL_SOCKET, SO_PEERCRED, out_peer, &(socklen_t){sizeof *out_peer}) == 0)
        return fd;
    close(fd);
    return -1;
}
