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

struct server_socket {
    uv_poll_t poll;
    struct host *host;
    struct sockaddr_un address;
    int fd;
    ino_t inode; /* of the socket's file, if that is ours to remove */
    int spare;   /* given up to turn a client away when there is no other descriptor */
    bool is_for_sandboxes;
};

/*
 * A client that sees only the second socket takes itself to be in a sandbox. So the main one is
 * made first and removed last.
 */
struct listener {
    struct server_socket *main;
    struct server_socket *for_sandboxes; /* NULL if it could not be made */
    int lock;                            /* beside the main socket, where no sandbox can take it */
};

static void admit(const struct server_socket *server, int fd)
{
    struct ucred peer;
    if (getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) != 0) {
        close(fd);
        return;
    }
    if (peer.uid != geteuid()) {
        log_line("refused a process of another user (uid %u)", (unsigned)peer.uid);
        close(fd);
        return;
    }
    if (server->is_for_sandboxes)
        peer_create_sandboxed(server->host, fd, peer.pid);
    else
        peer_create(server->host, fd, NULL);
}

static void on_connection(uv_poll_t *poll, int status, int events)
{
    struct server_socket *server = poll->data;
    int fd = accept4(server->fd, NULL, NULL, SOCK_CLOEXEC);
    if (fd < 0 && (errno == EMFILE || errno == ENFILE)) {
        struct failure failure;
        fail(&failure, FAILURE_LIMIT, "interactd has no descriptor left: %s", strerror(errno));
        close(server->spare);
        peer_turn_away(server->host, accept(server->fd, NULL, NULL), &failure);
        server->spare = fcntl(server->fd, F_DUPFD_CLOEXEC, 0);
    }
    if (fd >= 0)
        admit(server, fd);
    host_settle(server->host);
}

static bool take_lock(struct listener *listener, const char *path)
{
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

/* Takes over a descriptor that listens. */
static struct server_socket *serve(struct host *host, int fd, const struct sockaddr_un *address)
{
    struct server_socket *server = alloc_zeroed(1, sizeof *server);
    *server =
        (struct server_socket){.poll.data = server, .host = host, .address = *address, .fd = fd};
    server->spare = fcntl(fd, F_DUPFD_CLOEXEC, 0);
    uv_poll_init(&host->loop, &server->poll, fd);
    uv_poll_start(&server->poll, UV_READABLE, on_connection);
    return server;
}

/* Returns false with errno set on failure. */
static bool bind_and_listen(int fd, const struct sockaddr_un *address)
{
    if (fchmod(fd, 0600) != 0)
        return false;
    if (bind(fd, (const struct sockaddr *)address, sizeof *address) != 0)
        return false;
    return listen(fd, MAX_CONNECTIONS) == 0;
}

/* Returns NULL, having logged why, if another daemon or a file that is no socket has the path. */
static struct server_socket *bind_and_serve(struct host *host, const struct sockaddr_un *address)
{
    if (is_served(address))
        return NULL;
    const char *path = address->sun_path;
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISSOCK(status.st_mode))
        unlink(path); /* it is a dead daemon's */

    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0 || !bind_and_listen(fd, address)) {
        if (errno == EADDRINUSE)
            log_line("cannot listen on %s: a file that is no socket is in the way", path);
        else
            log_line("cannot listen on %s: %s", path, strerror(errno));
        close(fd);
        return NULL;
    }
    struct server_socket *server = serve(host, fd, address);
    if (lstat(path, &status) == 0)
        server->inode = status.st_ino;
    return server;
}

static void close_socket(struct server_socket *server)
{
    if (!server)
        return;
    uv_close((uv_handle_t *)&server->poll, host_free_handle);
    struct stat status;
    if (lstat(server->address.sun_path, &status) == 0 && status.st_ino == server->inode)
        unlink(server->address.sun_path);
    close(server->fd);
    close(server->spare);
}

static struct server_socket *open_main(struct listener *listener, struct host *host,
                                       const char *path)
{
    struct sockaddr_un address = {0};
    int passed = supervisor_take_socket();
    if (passed >= 0) {
        /* The last byte stays zero, and ends the path. */
        getsockname(passed, (struct sockaddr *)&address, &(socklen_t){sizeof address - 1});
        return serve(host, passed, &address);
    }
    const char *problem = address_resolve(path, &address);
    if (problem) {
        log_line("%s; give one with --socket", problem);
        return NULL;
    }
    if (!take_lock(listener, address.sun_path))
        return NULL;
    return bind_and_serve(host, &address);
}

/* The folder is never removed: a sandbox that has mounted it would not see a new one. */
static bool make_own_folder(const char *socket_path)
{
    char *folder =
        alloc_format("%.*s", (int)(strrchr(socket_path, '/') - socket_path), socket_path);
    mkdir(folder, 0700);
    struct stat status;
    bool is_own =
        lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid();
    if (!is_own)
        log_line("sandboxed games cannot connect: %s is not a folder of yours", folder);
    free(folder);
    return is_own;
}

static struct server_socket *open_for_sandboxes(const struct server_socket *main_socket)
{
    struct sockaddr_un address;
    if (!main_socket->address.sun_path[0] ||
        !address_for_sandboxes(&main_socket->address, &address)) {
        log_line("sandboxed games cannot connect: they need a main socket with a path of at most "
                 "99 bytes");
        return NULL;
    }
    if (!make_own_folder(address.sun_path))
        return NULL;
    struct server_socket *server = bind_and_serve(main_socket->host, &address);
    if (server)
        server->is_for_sandboxes = true;
    return server;
}

struct listener *listener_create(struct host *host, const char *path)
{
    struct listener *listener = alloc_zeroed(1, sizeof *listener);
    listener->lock = -1;
    listener->main = open_main(listener, host, path);
    if (!listener->main) {
        listener_destroy(listener);
        return NULL;
    }
    listener->for_sandboxes = open_for_sandboxes(listener->main);
    return listener;
}

void listener_destroy(struct listener *listener)
{
    if (!listener)
        return;
    close_socket(listener->for_sandboxes);
    close_socket(listener->main);
    close(listener->lock);
    free(listener);
}
