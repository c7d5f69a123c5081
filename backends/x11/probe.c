#include "probe.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>
#include <xcb/xcb.h>

int probe_parse_display(const char *name)
{
    if (!*name)
        return -1; /* xcb would look in the environment instead */
    char *host = NULL;
    int display;
    bool is_local =
        xcb_parse_display(name, &host, &display, NULL) && (!*host || strcmp(host, "unix") == 0);
    free(host);
    if (!is_local)
        return -1;
    return display;
}

static bool reach(int fd, int display, bool abstract)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int length = snprintf(address.sun_path + abstract, sizeof address.sun_path - 1,
                          "/tmp/.X11-unix/X%d", display);
    return connect(fd, (struct sockaddr *)&address,
                   (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + length)) == 0;
}

/* It asks for version 0 of the protocol, which a server turns down without a line in its log. */
int probe_open(int display)
{
    static const xcb_setup_request_t request = {.byte_order = 'l'};
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return -1;
    bool is_connected = reach(fd, display, true) || reach(fd, display, false);
    if (is_connected && send(fd, &request, sizeof request, MSG_NOSIGNAL) > 0)
        return fd;
    close(fd);
    return -1;
}
