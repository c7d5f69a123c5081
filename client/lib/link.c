#include "link.h"

#include <errno.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#include "errors.h"

enum {
    READ_SIZE = 64 << 10,
    ZONE_CHUNK = 16 << 10,
    LONGEST_WAIT = 60, /* seconds of one ppoll(), so that any timeout fits a time_t */
};

static bool follow(const struct link *link, int operation, int fd, uint32_t events)
{
    return epoll_ctl(link->epoll, operation, fd, &(struct epoll_event){.events = events}) == 0;
}

static bool error_no_descriptor(interact_error **out_error)
{
    return error_set(out_error, "system", "cannot make a descriptor to wait on: %s",
                     strerror(errno));
}

static bool follow_new(const struct link *link, int fd)
{
    return fd >= 0 && follow(link, EPOLL_CTL_ADD, fd, EPOLLIN);
}

bool link_init(struct link *link, interact_error **out_error)
{
    *link = (struct link){.socket = -1, .epoll = -1, .flag = -1};
    for (size_t i = 0; i < ALARM_COUNT; i++)
        link->alarms[i] = -1;
    link->has_zone = msgpack_zone_init(&link->zone, ZONE_CHUNK);
    if (!link->has_zone)
        return error_no_memory(out_error);

    link->epoll = epoll_create1(EPOLL_CLOEXEC);
    if (link->epoll < 0)
        return error_no_descriptor(out_error);
    link->flag = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (!follow_new(link, link->flag))
        return error_no_descriptor(out_error);
    for (size_t i = 0; i < ALARM_COUNT; i++) {
        link->alarms[i] = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
        if (!follow_new(link, link->alarms[i]))
            return error_no_descriptor(out_error);
    }
    return true;
}

bool link_open(struct link *link, int fd, interact_error **out_error)
{
    buffer_finish(&link->output.buffer);
    buffer_finish(&link->input);
    link->frame = (struct frame){0};
    link->offset = 0;
    link->awaits_room = false;
    link->socket = fd;
    if (follow(link, EPOLL_CTL_ADD, fd, EPOLLIN))
        return true;
    error_no_descriptor(out_error);
    link_close(link);
    return false;
}

void link_close(struct link *link)
{
    if (link->socket < 0)
        return;
    /* A forked child may hold the socket too, so closing ours would neither end nor unlist it. */
    follow(link, EPOLL_CTL_DEL, link->socket, 0);
    shutdown(link->socket, SHUT_RDWR);
    close(link->socket);
    link->socket = -1;
    link_set_flag(link, true);
}

void link_finish(struct link *link)
{
    link_send(link);
    link_close(link);
    for (size_t i = 0; i < ALARM_COUNT; i++) {
        if (link->alarms[i] >= 0)
            close(link->alarms[i]);
    }
    if (link->flag >= 0)
        close(link->flag);
    if (link->epoll >= 0)
        close(link->epoll);
    if (link->has_zone)
        msgpack_zone_destroy(&link->zone);
    buffer_finish(&link->output.buffer);
    buffer_finish(&link->input);
}

void link_send(struct link *link)
{
    struct buffer *output = &link->output.buffer;
    if (output->failed)
        link_close(link); /* a message has a hole */
    if (link->socket < 0 || buffer_size(output) == 0)
        return;
    ssize_t sent = send(link->socket, buffer_bytes(output), buffer_size(output), MSG_NOSIGNAL);
    if (sent < 0 && errno != EAGAIN && errno != EINTR) {
        link_receive(link); /* the daemon may have said why */
        link_close(link);
        return;
    }
    buffer_consume(output, sent < 0 ? 0 : (size_t)sent);
    link->has_drained |= link->awaits_room && sent > 0;
    bool awaits_room = buffer_size(output) > 0;
    if (awaits_room != link->awaits_room)
        follow(link, EPOLL_CTL_MOD, link->socket, EPOLLIN | (awaits_room ? EPOLLOUT : 0));
    link->awaits_room = awaits_room;
}

void link_receive(struct link *link)
{
    for (ssize_t size = READ_SIZE; link->socket >= 0 && size == READ_SIZE;) {
        char *room = buffer_reserve(&link->input, READ_SIZE);
        size = room ? recv(link->socket, room, READ_SIZE, 0) : 0;
        if (size > 0)
            buffer_commit(&link->input, (size_t)size);
        else if (size == 0 || (errno != EAGAIN && errno != EINTR))
            link_close(link);
    }
}

double link_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static struct timespec to_timespec(double seconds)
{
    time_t whole = (time_t)seconds;
    return (struct timespec){whole, (long)((seconds - (double)whole) * 1e9)};
}

bool link_has_input(const struct link *link)
{
    return poll(&(struct pollfd){.fd = link->socket, .events = POLLIN}, 1, 0) > 0;
}

bool link_wait(const struct link *link, double deadline)
{
    double left = deadline - link_now();
    if (!(left > 0))
        return false;
    struct pollfd wanted = {link->socket, (short)(POLLIN | (link->awaits_room ? POLLOUT : 0)), 0};
    struct timespec timeout = to_timespec(left < LONGEST_WAIT ? left : LONGEST_WAIT);
    ppoll(&wanted, 1, &timeout, NULL);
    return true;
}

bool link_read(struct link *link, struct message *out_message)
{
    size_t available = buffer_size(&link->input) - link->offset;
    if (available == 0)
        return false;
    const char *bytes = buffer_bytes(&link->input) + link->offset;
    enum frame_status status = frame_scan(&link->frame, bytes, available);
    if (status == FRAME_PARTIAL)
        return false;
    msgpack_zone_clear(&link->zone);
    if (status == FRAME_COMPLETE &&
        !message_read(bytes, link->frame.size, &link->zone, out_message))
        return true;

    /* Whatever this is, it is not our daemon, or we are out of memory. */
    buffer_cut(&link->input, link->offset, available);
    link->frame = (struct frame){0};
    link_close(link);
    return false;
}

void link_keep(struct link *link)
{
    link->offset += link->frame.size;
    link->frame = (struct frame){0};
}

void link_drop(struct link *link)
{
    if (link->offset == 0)
        buffer_consume(&link->input, link->frame.size);
    else
        buffer_cut(&link->input, link->offset, link->frame.size);
    link->frame = (struct frame){0};
}

void link_rewind(struct link *link)
{
    if (link->offset > 0)
        link->frame = (struct frame){0};
    link->offset = 0;
}

void link_set_flag(struct link *link, bool raised)
{
    eventfd_t count;
    if (raised && !link->flag_raised)
        eventfd_write(link->flag, 1);
    if (!raised && link->flag_raised)
        eventfd_read(link->flag, &count);
    link->flag_raised = raised;
}

void link_set_alarm(const struct link *link, enum link_alarm alarm, double seconds)
{
    struct itimerspec timer = {.it_value = to_timespec(seconds)};
    if (seconds > 0 && seconds < 1e-6)
        timer.it_value.tv_nsec = 1; /* it must not be rounded to never */
    timerfd_settime(link->alarms[alarm], 0, &timer, NULL);
}

bool link_alarm_has_rung(const struct link *link, enum link_alarm alarm)
{
    uint64_t count;
    return read(link->alarms[alarm], &count, sizeof count) > 0;
}
