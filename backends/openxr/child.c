/* interactd-openxr: the process in which the openxr backend calls the runtime. */
#include "child.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "headless.h"

enum {
    TICKS_A_SECOND = 90,
    TICKS_A_SIGN = TICKS_A_SECOND * NEWS_MILLISECONDS / 1000,
};

static bool take_events(struct headless *headless)
{
    bool connected = interact_poll(headless->client);
    for (;;) {
        const interact_event *event = interact_next_event(headless->client);
        if (!event)
            return connected;
        interact_openxr_handle_event(headless->forwarder, event);
    }
}

/* Returns false if the runtime has failed, and true once the daemon has no more use for it. */
static bool serve(struct headless *headless, int timer)
{
    struct timespec tick = {.tv_nsec = 1000000000 / TICKS_A_SECOND};
    timerfd_settime(timer, 0, &(struct itimerspec){tick, tick}, NULL);
    for (uint64_t since_sign = TICKS_A_SIGN;;) {
        struct pollfd fds[] = {{CHILD_NEWS_FD, POLLIN, 0},
                               {interact_fd(headless->client), POLLIN, 0},
                               {timer, POLLIN, 0}};
        poll(fds, 3, -1);
        if (fds[0].revents)
            return true;
        if (fds[1].revents && !take_events(headless)) {
            /* A daemon that was only held up reads this, and starts another child. */
            dprintf(CHILD_NEWS_FD, "%cinteractd-openxr has lost its connection", NEWS_FAILED);
            return true;
        }
        uint64_t ticks;
        if (read(timer, &ticks, sizeof ticks) < 0)
            continue;
        if (!headless_tick(headless))
            return false;
        since_sign += ticks;
        if (since_sign >= TICKS_A_SIGN) {
            dprintf(CHILD_NEWS_FD, "%c", headless->focused ? NEWS_SUPPLYING : NEWS_ALIVE);
            since_sign = 0;
        }
    }
}

int main(int argc, char **argv)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* it may be stuck in a frozen runtime by then */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGINT, SIG_IGN); /* the daemon gets Ctrl+C too, and has it stop the motors first */
    signal(SIGTERM, SIG_IGN);
    interact_options *options = interact_options_create(NULL);
    interact_options_set_descriptor(options, CHILD_CLIENT_FD);
    struct headless headless = {0};
    if (argc == 1)
        headless.client = interact_connect(options, NULL);
    interact_options_destroy(options);
    int timer = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    if (!headless.client || timer < 0) {
        fputs("interactd-openxr is a part of interactd, which starts it by itself.\n", stderr);
        return 2;
    }

    bool dismissed = headless_open(&headless) && serve(&headless, timer);
    if (!dismissed)
        dprintf(CHILD_NEWS_FD, "%c%s", headless.unfit ? NEWS_UNFIT : NEWS_FAILED, headless.problem);
    headless_close(&headless);
    interact_disconnect(headless.client);
    if (!dismissed)
        return EXIT_FAILURE;
    return EXIT_SUCCESS;
}
