/*
 * interactd-watchdog notices when the daemon hangs. It then releases the virtual devices and ends
 * the grabs, through copies of the daemon's descriptors, and lets systemd's watchdog run out.
 *
 * That takes a sign at regular times, but an idle daemon must not wake. So the watch is on only
 * while the daemon has work. A daemon that was stopped while idle
 * cannot turn it on again, which is why this process does: it sees work arrive on the daemon's
 * epoll. One process does both jobs, since each of two would take the other's questions for work.
 *
 *     ON: restart systemd's watchdog, and ask the daemon. If the answer is late, release all.
 *         "worked" --> pause, then ON
 *         "idle"   --> OFF
 *     OFF: sleep until work waits for the daemon, or it says that it woke --> ON
 *          while a virtual key is down, also look whether it has been stopped --> ON
 */
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <unistd.h>

#include "guarded_files.h"
#include "supervisor.h"
#include "watchdog_news.h"

enum {
    PAUSE_MILLISECONDS = 1000,
    GUARDING_PAUSE_MILLISECONDS = 200,
    PAUSES_PER_TIMEOUT = 4, /* at least */
};

struct watch {
    uint64_t systemd_microseconds; /* 0 if it has no watchdog */
    struct guarded_files files;
    bool is_daemon_holding; /* a virtual key down */
};

static void set_systemd_timeout(const struct watch *watch, uint64_t microseconds)
{
    char line[64];
    snprintf(line, sizeof line, "WATCHDOG_USEC=%" PRIu64, microseconds);
    if (watch->systemd_microseconds)
        supervisor_tell(line);
}

static bool tell_daemon(enum watchdog_news news)
{
    struct watchdog_message message = {.news = news};
    return send(WATCHDOG_SOCKET_FD, &message, sizeof message, MSG_NOSIGNAL) == sizeof message;
}

/* The descriptor is -1 if none came. Returns false once the daemon has gone. */
static bool receive(struct watchdog_message *out_message, int *out_fd)
{
    struct iovec part = {out_message, sizeof *out_message};
    _Alignas(struct cmsghdr) char room[CMSG_SPACE(sizeof(int))];
    struct msghdr header = {
        .msg_iov = &part, .msg_iovlen = 1, .msg_control = room, .msg_controllen = sizeof room};
    if (recvmsg(WATCHDOG_SOCKET_FD, &header, 0) != sizeof *out_message)
        return false;
    const struct cmsghdr *control = CMSG_FIRSTHDR(&header);
    *out_fd = -1;
    if (control)
        memcpy(out_fd, CMSG_DATA(control), sizeof *out_fd);
    return true;
}

/* Returns false if it cannot be done. The daemon then starts another child. */
static bool obey(struct watch *watch, struct watchdog_message message, int fd)
{
    switch (message.news) {
    case WATCHDOG_SUPERVISE:
        watch->systemd_microseconds = message.number;
        set_systemd_timeout(watch, message.number);
        return true;
    case WATCHDOG_GUARD:
        return guarded_files_add(&watch->files,
                                 (struct guarded_file){message.number, fd, message.kind});
    case WATCHDOG_FORGET:
        guarded_files_remove(&watch->files, message.number);
        return true;
    default:
        return true;
    }
}

static void release_if_late(const struct watch *watch)
{
    struct pollfd socket = {WATCHDOG_SOCKET_FD, POLLIN, 0};
    if (watch->files.count == 0 || poll(&socket, 1, WATCHDOG_PATIENCE_MILLISECONDS) != 0)
        return;
    guarded_files_release(&watch->files);
    tell_daemon(WATCHDOG_RELEASED);
}

/* Returns false once the daemon has gone. */
static bool ask_daemon(struct watch *watch, bool *out_has_worked)
{
    if (!tell_daemon(WATCHDOG_QUESTION))
        return false;
    struct watchdog_message message;
    do {
        release_if_late(watch);
        int fd;
        if (!receive(&message, &fd) || !obey(watch, message, fd))
            return false;
    } while (message.news != WATCHDOG_WORKED && message.news != WATCHDOG_IDLE);
    watch->is_daemon_holding = message.number != 0;
    *out_has_worked = message.news == WATCHDOG_WORKED;
    return true;
}

static int choose_pause(const struct watch *watch)
{
    uint64_t pause = PAUSE_MILLISECONDS;
    if (watch->files.count > 0 || !watch->systemd_microseconds)
        pause = GUARDING_PAUSE_MILLISECONDS;
    if (watch->systemd_microseconds)
        pause = MIN(pause, watch->systemd_microseconds / 1000 / PAUSES_PER_TIMEOUT);
    return (int)pause;
}

/* Its name may hold anything, so the state is found from the end. */
static bool is_daemon_stopped(void)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/stat", getppid());
    int fd = open(path, O_RDONLY);
    if (fd < 0)
        return false;
    char text[128] = "";
    ssize_t size = read(fd, text, sizeof text - 1);
    close(fd);
    const char *name_end = strrchr(text, ')');
    return size > 0 && name_end && strncasecmp(name_end, ") t", strlen(") t")) == 0;
}

static void await_work(const struct watch *watch)
{
    struct pollfd fds[] = {{WATCHDOG_SOCKET_FD, POLLIN, 0}, {WATCHDOG_LOOP_FD, POLLIN, 0}};
    int timeout = -1;
    if (watch->is_daemon_holding)
        timeout = GUARDING_PAUSE_MILLISECONDS;
    while (poll(fds, 2, timeout) == 0 && !is_daemon_stopped())
        continue;
}

static void serve(struct watch *watch)
{
    for (;;) {
        set_systemd_timeout(watch, watch->systemd_microseconds);
        bool has_worked;
        if (!ask_daemon(watch, &has_worked))
            return;
        if (has_worked) {
            poll(&(struct pollfd){WATCHDOG_SOCKET_FD, POLLIN, 0}, 1, choose_pause(watch));
        } else {
            set_systemd_timeout(watch, 0);
            await_work(watch);
        }
    }
}

int main(void)
{
    int type;
    if (getsockopt(WATCHDOG_SOCKET_FD, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type}) !=
        0) {
        fputs("interactd-watchdog is started by interactd, and is of no use by itself\n", stderr);
        return EXIT_FAILURE;
    }
    /*
     * The daemon gets these too, and this process ends with it. Ctrl+Z must stop only the daemon.
     */
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    setsid();
    static struct watch watch;
    serve(&watch);

    /* Another child of the daemon may keep a grabbed node open for a while yet. */
    guarded_files_release(&watch.files);
    return EXIT_SUCCESS;
}
