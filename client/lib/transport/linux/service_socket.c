/* Connects to the service's socket. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "address.h"
#include "errors.h"
#include "socket_channel.h"
#include "transport/system.h"

void system_locate_service(struct service_address *out_address, const char *given)
{
    struct sockaddr_un address = {0};
    _Static_assert(sizeof address.sun_path == sizeof out_address->path, "the path is copied whole");
    out_address->problem = address_resolve(given, &address);
    memcpy(out_address->path, address.sun_path, sizeof out_address->path);
}

/* Returns 0 or an errno. A game may forward every key, so another user's socket gives EPERM. */
static int connect_to_own(int fd, const struct sockaddr_un *address)
{
    if (connect(fd, (const struct sockaddr *)address, sizeof *address) != 0)
        return errno;
    struct ucred peer;
    socklen_t size = sizeof peer;
    if (getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0)
        return errno;
    if (peer.uid != geteuid())
        return EPERM;
    return 0;
}

/* Returns a connected socket, or -1 with errno set. */
static int reach(const struct sockaddr_un *address)
{
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0)
        return -1;
    int error = connect_to_own(fd, address);
    if (!error)
        return fd;
    close(fd);
    errno = error;
    return -1;
}

/* Inside a sandbox the main socket is hidden, and only the one for sandboxes can be reached. */
static int reach_either(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    memcpy(address.sun_path, path, sizeof address.sun_path);
    int fd = reach(&address);
    if (fd >= 0 || errno != ENOENT)
        return fd;

    struct sockaddr_un for_sandboxes;
    if (address_for_sandboxes(&address, &for_sandboxes))
        fd = reach(&for_sandboxes);
    if (fd < 0) {
        errno = ENOENT;
        return -1;
    }
    if (access(address.sun_path, F_OK) != 0)
        return fd;

    /* This is no sandbox: the service started between the two attempts. */
    close(fd);
    return reach(&address);
}

struct channel *system_connect(const struct service_address *address, bool *out_is_absent,
                               interact_error **out_error)
{
    *out_is_absent = address->problem != NULL;
    if (address->problem) {
        error_set(out_error, "no_service", "interactd is not running: %s", address->problem);
        return NULL;
    }
    const char *path = address->path;
    int fd = reach_either(path);
    if (fd >= 0)
        return socket_channel_create(fd, out_error);

    *out_is_absent = errno == ENOENT || errno == ECONNREFUSED;
    if (*out_is_absent)
        error_set(out_error, "no_service", "interactd is not running: nothing listens on %s", path);
    else if (errno == EPERM)
        error_set(out_error, "system", "cannot connect to %s: it is another user's", path);
    else
        error_set(out_error, "system", "cannot connect to %s: %s", path, strerror(errno));
    return NULL;
}

/* Fails, with errno set, for a descriptor that is no socket. */
static bool prepare_socket(int fd)
{
    int type;
    socklen_t size = sizeof type;
    if (getsockopt(fd, SOL_SOCKET, SO_TYPE, &type, &size) != 0)
        return false;
    if (fcntl(fd, F_SETFL, O_NONBLOCK) != 0)
        return false;
    return fcntl(fd, F_SETFD, FD_CLOEXEC) == 0;
}

struct channel *system_adopt(int fd, interact_error **out_error)
{
    if (prepare_socket(fd))
        return socket_channel_create(fd, out_error);
    error_set(out_error, "system", "cannot use descriptor %d: %s", fd, strerror(errno));
    return NULL;
}
