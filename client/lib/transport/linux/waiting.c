/* The clock, sleeping, and the waker, which is an epoll of an eventfd, a timerfd and sockets. */
#include <errno.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#include "errors.h"
#include "transport/system.h"

/* In seconds. */
static const double LONGEST_WAIT = 60; /* so that any timeout fits a time_t */
static const double ROUNDING = 1e-6;   /* so that a timer never rings before its time as a double */

double system_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static struct timespec to_timespec(double seconds)
{
    time_t whole = (time_t)seconds;
    return (struct timespec){.tv_sec = whole, .tv_nsec = (long)((seconds - (double)whole) * 1e9)};
}

void system_wait(int fd, bool wants_room, double seconds)
{
    if (seconds > LONGEST_WAIT)
        seconds = LONGEST_WAIT;
    struct pollfd wanted = {.fd = fd, .events = POLLIN};
    if (wants_room)
        wanted.events |= POLLOUT;
    struct timespec timeout = to_timespec(seconds);
    ppoll(&wanted, 1, &timeout, NULL);
}

static bool change_epoll(const struct waker *waker, int operation, int fd, uint32_t events)
{
    struct epoll_event event = {.events = events};
    return epoll_ctl(waker->fd, operation, fd, &event) == 0;
}

static bool error_no_descriptor(interact_error **out_error)
{
    return error_set(out_error, "system", "cannot make a descriptor to wait on: %s",
                     strerror(errno));
}

/* For the -1 of a descriptor that could not be made, the error has errno as it is. */
bool waker_watch(const struct waker *waker, int fd, interact_error **out_error)
{
    if (fd < 0 || !change_epoll(waker, EPOLL_CTL_ADD, fd, EPOLLIN))
        return error_no_descriptor(out_error);
    return true;
}

void waker_want_room(const struct waker *waker, int fd, bool wants_room)
{
    uint32_t events = EPOLLIN;
    if (wants_room)
        events |= EPOLLOUT;
    change_epoll(waker, EPOLL_CTL_MOD, fd, events);
}

void waker_unwatch(const struct waker *waker, int fd)
{
    change_epoll(waker, EPOLL_CTL_DEL, fd, 0);
}

bool waker_init(struct waker *waker, interact_error **out_error)
{
    *waker = (struct waker){.fd = epoll_create1(EPOLL_CLOEXEC), .flag = -1, .timer = -1};
    if (waker->fd < 0)
        return error_no_descriptor(out_error);
    waker->flag = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (!waker_watch(waker, waker->flag, out_error))
        return false;
    waker->timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
    return waker_watch(waker, waker->timer, out_error);
}

static void close_if_open(int fd)
{
    if (fd >= 0)
        close(fd);
}

void waker_finish(struct waker *waker)
{
    close_if_open(waker->timer);
    close_if_open(waker->flag);
    close_if_open(waker->fd);
}

void waker_set_flag(const struct waker *waker, bool is_set)
{
    eventfd_t count;
    if (is_set)
        eventfd_write(waker->flag, 1);
    else
        eventfd_read(waker->flag, &count);
}

void waker_set_time(const struct waker *waker, double time)
{
    struct itimerspec timer = {0};
    if (time < INFINITY)
        timer.it_value = to_timespec(time + ROUNDING);
    timerfd_settime(waker->timer, TFD_TIMER_ABSTIME, &timer, NULL);
}
