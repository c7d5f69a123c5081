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
        .given = options->descriptor,
        .may_start = options->private_daemon,
        .without_hardware = options->manual_clock,
    };
    dialer->no_address = address_resolve(options->texts[TEXT_SOCKET], &dialer->address);
    if (!path)
        return true;
    dialer->daemon_path = strdup(path);
    if (!dialer->daemon_path)
        return error_no_memory(out_error);
    return true;
}

void dialer_finish(struct dialer *dialer)
{
    if (dialer->daemon)
        private_daemon_reap(dialer->daemon);
    free(dialer->daemon_path);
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

bool dialer_reap_daemon(struct dialer *dialer, bool is_overdue)
{
    if (!dialer->daemon)
        return true;
    if (private_daemon_has_ended(dialer->daemon)) {
        dialer->daemon = 0;
        return true;
    }
    if (is_overdue)
        private_daemon_kill(dialer->daemon);
    return false;
}

int dialer_start_daemon(struct dialer *dialer)
{
    if (!dialer_reap_daemon(dialer, true))
        return -1;
    return private_daemon_start(dialer->daemon_path, dialer->without_hardware, &dialer->daemon);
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

static int take_given(int fd, interact_error **out_error)
{
    if (prepare_socket(fd))
        return fd;
    error_set(out_error, "system", "cannot use descriptor %d: %s", fd, strerror(errno));
    return -1;
}

/* Says why dialer_reach_service() has failed with an errno. */
static void explain_failure(const struct dialer *dialer, int error, interact_error **out_error)
{
    const char *path = dialer->address.sun_path;
    if (error == EPERM)
        error_set(out_error, "system", "cannot connect to %s: it is another user's", path);
    else if (error != ENOENT && error != ECONNREFUSED)
        error_set(out_error, "system", "cannot connect to %s: %s", path, strerror(error));
    else if (dialer->no_address)
        error_set(out_error, "no_service", "interactd is not running: %s", dialer->no_address);
    else
        error_set(out_error, "no_service", "interactd is not running: nothing listens on %s", path);
}

int dialer_connect(struct dialer *dialer, interact_error **out_error)
{
    if (dialer->given >= 0)
        return take_given(dialer->given, out_error);
    int fd = dialer_reach_service(dialer);
    if (fd >= 0)
        return fd;
    bool is_absent = errno == ENOENT || errno == ECONNREFUSED;
    if (!is_absent || !dialer->may_start) {
        explain_failure(dialer, errno, out_error);
        return -1;
    }
    fd = dialer_start_daemon(dialer);
    if (fd >= 0)
        return fd;
    const char *daemon = dialer->daemon_path ? dialer->daemon_path : "it";
    error_set(out_error, "no_service", "interactd is not running, and starting %s failed: %s",
              daemon, strerror(errno));
    return -1;
}
