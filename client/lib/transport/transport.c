#include "transport.h"

#include <assert.h>
#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#include "errors.h"

enum {
    LONGEST_WAIT = 60, /* seconds of one ppoll(), so that any timeout fits a time_t */
};

static bool change_epoll(const struct transport *transport, int operation, int fd, uint32_t events)
{
    struct epoll_event event = {.events = events};
    return epoll_ctl(transport->epoll, operation, fd, &event) == 0;
}

/* Fails, with errno as it is, for the -1 of a descriptor that could not be made. */
static bool watch(const struct transport *transport, int fd)
{
    if (fd < 0)
        return false;
    return change_epoll(transport, EPOLL_CTL_ADD, fd, EPOLLIN);
}

static bool error_no_descriptor(interact_error **out_error)
{
    return error_set(out_error, "system", "cannot make a descriptor to wait on: %s",
                     strerror(errno));
}

bool transport_init(struct transport *transport, interact_error **out_error)
{
    *transport = (struct transport){.socket = -1, .ready = -1};
    for (size_t i = 0; i < ALARM_COUNT; i++)
        transport->alarms[i] = -1;

    transport->epoll = epoll_create1(EPOLL_CLOEXEC);
    if (transport->epoll < 0)
        return error_no_descriptor(out_error);
    transport->ready = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (!watch(transport, transport->ready))
        return error_no_descriptor(out_error);
    for (size_t i = 0; i < ALARM_COUNT; i++) {
        transport->alarms[i] = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
        if (!watch(transport, transport->alarms[i]))
            return error_no_descriptor(out_error);
    }
    return true;
}

static void close_if_open(int fd)
{
    if (fd >= 0)
        close(fd);
}

void transport_finish(struct transport *transport)
{
    transport_close(transport);
    for (size_t i = 0; i < ALARM_COUNT; i++)
        close_if_open(transport->alarms[i]);
    close_if_open(transport->ready);
    close_if_open(transport->epoll);
}

bool transport_open(struct transport *transport, int socket, interact_error **out_error)
{
    assert(transport->socket < 0);
    transport->socket = socket;
    transport->is_full = false;
    if (watch(transport, socket))
        return true;
    error_no_descriptor(out_error);
    transport_close(transport);
    return false;
}

void transport_close(struct transport *transport)
{
    if (transport->socket < 0)
        return;
    /* A forked child may hold the socket too. Then close() neither ends nor unwatches it. */
    change_epoll(transport, EPOLL_CTL_DEL, transport->socket, 0);
    shutdown(transport->socket, SHUT_RDWR);
    close(transport->socket);
    transport->socket = -1;
    transport_set_ready(transport, true);
}

static void set_full(struct transport *transport, bool is_full)
{
    if (is_full == transport->is_full)
        return;
    transport->is_full = is_full;
    uint32_t events = EPOLLIN;
    if (is_full)
        events |= EPOLLOUT;
    change_epoll(transport, EPOLL_CTL_MOD, transport->socket, events);
}

static bool should_try_again(void)
{
    return errno == EAGAIN || errno == EINTR;
}

bool transport_send(struct transport *transport, const char *bytes, size_t size, size_t *out_sent)
{
    *out_sent = 0;
    ssize_t sent = send(transport->socket, bytes, size, MSG_NOSIGNAL);
    if (sent >= 0)
        *out_sent = (size_t)sent;
    else if (!should_try_again())
        return false;
    set_full(transport, *out_sent < size);
    return true;
}

bool transport_receive(const struct transport *transport, char *room, size_t size,
                       size_t *out_received)
{
    *out_received = 0;
    ssize_t received = recv(transport->socket, room, size, 0);
    if (received < 0)
        return should_try_again();
    *out_received = (size_t)received;
    return received > 0;
}

bool transport_has_input(const struct transport *transport)
{
    struct pollfd wanted = {.fd = transport->socket, .events = POLLIN};
    return poll(&wanted, 1, 0) > 0;
}

double transport_now(void)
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

bool transport_wait(const struct transport *transport, double deadline)
{
    double left = deadline - transport_now();
    if (!(left > 0))
        return false;
    if (left > LONGEST_WAIT)
        left = LONGEST_WAIT;
    struct pollfd wanted = {.fd = transport->socket, .events = POLLIN};
    if (transport->is_full)
        wanted.events |= POLLOUT;
    struct timespec timeout = to_timespec(left);
    ppoll(&wanted, 1, &timeout, NULL);
    return true;
}

void transport_set_ready(struct transport *transport, bool ready)
{
    if (ready == transport->is_ready)
        return;
    transport->is_ready = ready;
    eventfd_t count;
    if (ready)
        eventfd_write(transport->ready, 1);
    else
        eventfd_read(transport->ready, &count);
}

void transport_set_alarm(const struct transport *transport, enum transport_alarm alarm,
                         double seconds)
{
    struct itimerspec timer = {.it_value = to_timespec(seconds)};
    if (seconds > 0 && seconds < 1e-6)
        timer.it_value.tv_nsec = 1; /* rounded down to 0, it would cancel the alarm */
    timerfd_settime(transport->alarms[alarm], 0, &timer, NULL);
}

bool transport_alarm_has_rung(const struct transport *transport, enum transport_alarm alarm)
{
    uint64_t count;
    return read(transport->alarms[alarm], &count, sizeof count) > 0;
}
