#include "listener.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "address.h"
#include "alloc.h"
#include "files.h"
#include "log.h"
#include "peer.h"
#include "supervisor.h"

struct listener {
    uv_poll_t poll;
    struct host *host;
    struct sockaddr_un address;
    int fd;
    ino_t inode; /* of the socket's file, if that is ours to remove */
    int lock;    /* held for as long as it is */
    int spare;   /* given up to turn a client away when there is no other descriptor */
};

static bool is_same_user(int fd)
{
    struct ucred peer;
    socklen_t size = sizeof peer;
    if (getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0)
        return false;
    if (peer.uid != geteuid())
        log_line("refused a process of another user (uid %u)", (unsigned)peer.uid);
    return peer.uid == geteuid();
}

static void on_connection(uv_poll_t *poll, int status, int events)
{
    struct listener *listener = poll->data;
    int fd = accept4(listener->fd, NULL, NULL, SOCK_CLOEXEC);
    if (fd >= 0 && is_same_user(fd)) {
        peer_create(listener->host, fd, NULL);
    } else if (fd >= 0) {
        close(fd);
    } else if (errno == EMFILE || errno == ENFILE) {
        struct failure failure;
        fail(&failure, FAILURE_LIMIT, "interactd has no descriptor left: %s", strerror(errno));
        close(listener->spare);
        peer_turn_away(listener->host, accept(listener->fd, NULL, NULL), &failure);
        listener->spare = fcntl(listener->fd, F_DUPFD_CLOEXEC, 0);
    }
    host_settle(listener->host);
}

static bool take_lock(struct listener *listener)
{
    const char *path = listener->address.sun_path;
    char *lock_path = alloc_format("%s.lock", path);
    files_make_parents(lock_path);
    listener->lock = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
    bool locked = listener->lock >= 0 && flock(listener->lock, LOCK_EX | LOCK_NB) == 0;
    if (!locked && errno == EWOULDBLOCK)
        log_line("another interactd is already running on %s", path);
    else if (!locked)
        log_line("cannot lock %s: %s", lock_path, strerror(errno));
    free(lock_path);
    return locked;
}

/* A service manager may listen for a daemon that it has yet to start, and it takes no lock. */
static bool is_served(const struct sockaddr_un *address)
{
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    bool served =
        connect(fd, (const struct sockaddr *)address, sizeof *address) == 0 || errno == EAGAIN;
    close(fd);
    if (served)
        log_line("another interactd is already running on %s", address->sun_path);
    return served;
}

/* A socket that is still there by now is a dead daemon's. Any other file stays. */
static bool bind_socket(struct listener *listener)
{
    const char *path = listener->address.sun_path;
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISSOCK(status.st_mode))
        unlink(path);

    listener->fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    bool bound =
        listener->fd >= 0 && fchmod(listener->fd, 0600) == 0 &&
        bind(listener->fd, (struct sockaddr *)&listener->address, sizeof listener->address) == 0 &&
        listen(listener->fd, MAX_CONNECTIONS) == 0;
    if (!bound)
        log_line("cannot listen on %s: %s", path,
                 errno == EADDRINUSE ? "a file that is no socket is in the way" : strerror(errno));
    else if (lstat(path, &status) == 0)
        listener->inode = status.st_ino;
    return bound;
}

static bool open_socket(struct listener *listener, const char *path)
{
    listener->fd = supervisor_take_socket();
    if (listener->fd >= 0)
        return true;
    const char *problem = address_resolve(path, &listener->address);
    if (problem)
        log_line("%s; give one with --socket", problem);
    return !problem && take_lock(listener) && !is_served(&listener->address) &&
           bind_socket(listener);
}

struct listener *listener_create(struct host *host, const char *path)
{
    struct listener *listener = alloc_zeroed(1, sizeof *listener);
    *listener = (struct listener){.poll.data = listener, .host = host, .fd = -1, .lock = -1};
    if (!open_socket(listener, path)) {
        close(listener->fd);
        close(listener->lock);
        free(listener);
        return NULL;
    }
    listener->spare = fcntl(listener->fd, F_DUPFD_CLOEXEC, 0);
    uv_poll_init(&host->loop, &listener->poll, listener->fd);
    uv_poll_start(&listener->poll, UV_READABLE, on_connection);
    return listener;
}

void listener_destroy(struct listener *listener)
{
    if (!listener)
        return;
    uv_close((uv_handle_t *)&listener->poll, host_free_handle);
    struct stat status;
    if (lstat(listener->address.sun_path, &status) == 0 && status.st_ino == listener->inode)
        unlink(listener->address.sun_path);
    close(listener->fd);
    close(listener->spare);
    close(listener->lock);
}
