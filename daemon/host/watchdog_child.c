/*
 * interactd-watchdog runs systemd's watchdog for the daemon.
 *
 * The watchdog wants a sign at regular times, but an idle daemon must not wake. So it is on only
 * while the daemon has work. A daemon that was stopped while idle cannot turn it on again, which is
 * why another process does: this one sees work arrive on the daemon's epoll.
 *
 *     ON: restart the watchdog, and ask the daemon. Without an answer, the watchdog runs out.
 *         "worked" --> pause, then ON
 *         "idle"   --> OFF
 *     OFF: sleep until work waits for the daemon, or it says that it woke --> ON
 */
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <systemd/sd-daemon.h>

#include "watchdog_news.h"

enum {
    PAUSE_MILLISECONDS = 1000,
    PAUSES_PER_TIMEOUT = 4, /* at least */
};

/* Returns false once the daemon has gone. */
static bool ask_daemon(bool *out_has_worked)
{
    char news = WATCHDOG_QUESTION;
    if (send(WATCHDOG_SOCKET_FD, &news, 1, MSG_NOSIGNAL) != 1)
        return false;
    do {
        if (recv(WATCHDOG_SOCKET_FD, &news, 1, 0) != 1)
            return false;
    } while (news == WATCHDOG_WOKE);
    *out_has_worked = news == WATCHDOG_WORKED;
    return true;
}

static void serve(unsigned long long timeout_microseconds)
{
    unsigned long long share = timeout_microseconds / 1000 / PAUSES_PER_TIMEOUT;
    int pause = (int)MIN(share, PAUSE_MILLISECONDS);
    struct pollfd fds[] = {{WATCHDOG_SOCKET_FD, POLLIN, 0}, {WATCHDOG_LOOP_FD, POLLIN, 0}};
    for (;;) {
        sd_notifyf(false, "WATCHDOG_USEC=%llu", timeout_microseconds);
        bool has_worked;
        if (!ask_daemon(&has_worked))
            return;
        if (has_worked) {
            poll(fds, 1, pause);
        } else {
            sd_notify(false, "WATCHDOG_USEC=0");
            poll(fds, 2, -1);
        }
    }
}

int main(void)
{
    const char *timeout = getenv("WATCHDOG_USEC");
    if (!timeout || sd_is_socket_unix(WATCHDOG_SOCKET_FD, SOCK_SEQPACKET, -1, NULL, 0) <= 0) {
        fputs("interactd-watchdog is started by interactd, and is of no use by itself\n", stderr);
        return EXIT_FAILURE;
    }
    /* The daemon gets these too, and this process ends with it. */
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    serve(strtoull(timeout, NULL, 10));
    return EXIT_SUCCESS;
}
