#include "wait.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#include "output.h"

static const double LONGEST_SLEEP = 3600; /* seconds */

static volatile sig_atomic_t stopping;

double wait_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double wait_deadline(double seconds)
{
    if (seconds == 0)
        return INFINITY;
    return wait_now() + seconds;
}

static void on_signal(int number)
{
    stopping = true;
}

void wait_catch_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++)
        sigaction(numbers[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
}

static bool wait_on(struct pollfd *fds, nfds_t count, double until)
{
    double left = fmin(fmax(until - wait_now(), 0), LONGEST_SLEEP);
    struct timespec timeout = {(time_t)left, (long)(fmod(left, 1) * 1e9)};

    /* Signals are held from the check until the sleep, so that none slips in between. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    if (!stopping)
        ppoll(fds, count, &timeout, &before);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return !stopping;
}

bool wait_for_news(const interact_client *client, double until)
{
    return wait_on(&(struct pollfd){.fd = interact_fd(client), .events = POLLIN}, 1, until);
}

bool wait_for_news_or_enter(const interact_client *client, double until)
{
    struct pollfd fds[] = {{interact_fd(client), POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}};
    bool going = wait_on(fds, 2, until);
    if (!fds[1].revents)
        return going;
    int c = 0;
    while (c != '\n' && c != EOF)
        c = getchar();
    return false;
}

bool wait_for_news_or_input(const interact_client *client, double until)
{
    struct pollfd fds[] = {{interact_fd(client), POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}};
    wait_on(fds, 2, until);
    return fds[1].revents != 0;
}

bool wait_for_news_or_end(const interact_client *client, double until)
{
    if (isinf(until))
        return wait_for_news_or_enter(client, until);
    if (wait_now() >= until)
        return false;
    return wait_for_news(client, until);
}

bool wait_poll(interact_client *client)
{
    if (interact_poll(client))
        return true;
    return complain("the connection to interactd is lost");
}
