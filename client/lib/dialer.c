#include "dialer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "errors.h"
#include "private_daemon.h"

bool dialer_init(struct dialer *dialer, const interact_options *options, interact_error **out_error)
{
    const char *path = options->texts[TEXT_DAEMON_PATH];
    *dialer = (struct dialer){
        .daemon_path = path ? strdup(path) : NULL,
        .given = options->descriptor,
        .may_start = options->private_daemon,
        .without_hardware = options->manual_clock,
    };
    dialer->no_address = address_resolve(options->texts[TEXT_SOCKET], &dialer->address);
    return dialer->daemon_path || !path || error_no_memory(out_error);
}

void dialer_finish(struct dialer *dialer)
{
    if (dialer->daemon)
        private_daemon_reap(dialer->daemon);
    free(dialer->daemon_path);
}

/* A game may forward every key, so it speaks to no other user's socket. */
static int reach(const struct sockaddr_un *address)
{
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0)
        return -1;
    struct ucred peer;
    bool connected = connect(fd, (const struct sockaddr *)address, sizeof *address) == 0 &&
                     getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) == 0;
    if (connected && peer.uid == geteuid())
        return fd;
    int error = connected ? EPERM : errno;
    close(fd);
    errno = error;
    return -1;
}

/* A sandbox shows a game the socket for sandboxes, and not the main one. */
int dialer_reach_service(const struct dialer *dialer)
{
    errno = ENOENT;
    if (dialer->no_address)
        return -1;
    int fd = reach(&dialer->address);
    if (fd >= 0 || errno != ENOENT)
        return fd;

    struct sockaddr_un for_sandboxes;
    if (address_for_sandboxes(&dialer->address, &for_sandboxes))
        fd = reach(&for_sandboxes);
    if (fd < 0) {
        errno = ENOENT;
        return -1;
    }
    if (access(dialer->address.sun_path, F_OK) != 0)
        return fd;

    /* This is no sandbox: the service started between the two attempts. */
    close(fd);
    return reach(&dialer->address);
}

int dialer_start_daemon(struct dialer *dialer)
{
    if (dialer->daemon && !private_daemon_try_reap(dialer->daemon))
        return -1;
    dialer->daemon = 0;
    return private_daemon_start(dialer->daemon_path, dialer->without_hardware, &dialer->daemon);
}

static int take_given(int fd, interact_error **out_error)
{
    if (getsockopt(fd, SOL_SOCKET, SO_TYPE, &(int){0}, &(socklen_t){sizeof(int)}) == 0 &&
        fcntl(fd, F_SETFL, O_NONBLOCK) == 0 && fcntl(fd, F_SETFD, FD_CLOEXEC) == 0)
        return fd;
    error_set(out_error, "system", "cannot use descriptor %d: %s", fd, strerror(errno));
    return -1;
}

int dialer_connect(struct dialer *dialer, interact_error **out_error)
{
    const char *path = dialer->address.sun_path;
    if (dialer->given >= 0)
        return take_given(dialer->given, out_error);
    int fd = dialer_reach_service(dialer);
    if (fd >= 0)
        return fd;
    if (errno != ENOENT && errno != ECONNREFUSED)
        error_set(out_error, "system", "cannot connect to %s: %s", path,
                  errno == EPERM ? "it is another user's" : strerror(errno));
    else if (!dialer->may_start)
        error_set(out_error, "no_service", "interactd is not running: %s%s",
                  dialer->no_address ? "" : "nothing listens on ",
                  dialer->no_address ? dialer->no_address : path);
    else if ((fd = dialer_start_daemon(dialer)) < 0)
        error_set(out_error, "no_service", "interactd is not running, and starting %s failed: %s",
                  dialer->daemon_path ? dialer->daemon_path : "it", strerror(errno));
    return fd;
}
