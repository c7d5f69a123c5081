#include "probe.h"

#include <assert.h>
#include <errno.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "call_ids.h"
#include "data.h"

static bool send_ping(int socket)
{
    struct writer ping = {0};
    writer_begin_request(&ping, IGNORED_ID, "ping");
    data_write(&ping, NULL);
    size_t size = buffer_size(&ping.buffer);
    bool sent = false;
    if (!ping.buffer.failed)
        sent = send(socket, buffer_bytes(&ping.buffer), size, MSG_NOSIGNAL) == (ssize_t)size;
    buffer_finish(&ping.buffer);
    return sent;
}

void probe_open(struct probe *probe, const struct dialer *dialer, const struct transport *transport)
{
    if (probe->is_open)
        return;
    probe->socket = dialer_reach_service(dialer);
    probe->is_open = probe->socket >= 0;
    if (!probe->is_open)
        return;
    struct epoll_event wanted = {.events = EPOLLIN};
    if (!send_ping(probe->socket) ||
        epoll_ctl(transport->epoll, EPOLL_CTL_ADD, probe->socket, &wanted) != 0)
        probe_close(probe, transport);
}

bool probe_is_answered(struct probe *probe, const struct transport *transport)
{
    if (!probe->is_open)
        return false;
    unsigned char start[2]; /* the header of the message's array, and its kind */
    ssize_t size = recv(probe->socket, start, sizeof start, MSG_PEEK);
    if (size < 0 && (errno == EAGAIN || errno == EINTR))
        return false;
    if (size != sizeof start || start[1] != MESSAGE_RESPONSE) {
        probe_close(probe, transport);
        return false;
    }
    /* The answer stays unread while a private daemon ends, and must not keep waking the game. */
    epoll_ctl(transport->epoll, EPOLL_CTL_DEL, probe->socket, NULL);
    return true;
}

int probe_take_socket(struct probe *probe, const struct transport *transport)
{
    assert(probe->is_open);
    epoll_ctl(transport->epoll, EPOLL_CTL_DEL, probe->socket, NULL);
    probe->is_open = false;
    return probe->socket;
}

void probe_close(struct probe *probe, const struct transport *transport)
{
    if (!probe->is_open)
        return;
    int socket = probe_take_socket(probe, transport);
    shutdown(socket, SHUT_RDWR); /* a forked child may hold it too */
    close(socket);
}
