#include "socket_channel.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "errors.h"

static bool should_try_again(void)
{
    return errno == EAGAIN || errno == EINTR;
}

static bool send_bytes(struct channel *channel, const char *bytes, size_t size, size_t *out_sent)
{
    *out_sent = 0;
    ssize_t sent = send(channel->fd, bytes, size, MSG_NOSIGNAL);
    if (sent < 0)
        return should_try_again();
    *out_sent = (size_t)sent;
    return true;
}

/* Takes what recv() has returned. */
static bool count_received(ssize_t received, size_t *out_received)
{
    *out_received = 0;
    if (received < 0)
        return should_try_again();
    *out_received = (size_t)received;
    return received > 0;
}

static bool receive(struct channel *channel, char *room, size_t size, size_t *out_received)
{
    return count_received(recv(channel->fd, room, size, 0), out_received);
}

static bool peek(struct channel *channel, char *room, size_t size, size_t *out_received)
{
    return count_received(recv(channel->fd, room, size, MSG_PEEK), out_received);
}

static void destroy(struct channel *channel)
{
    /* A forked child may hold the socket too, and then close() alone does not end it. */
    shutdown(channel->fd, SHUT_RDWR);
    close(channel->fd);
    free(channel);
}

struct channel *socket_channel_create(int fd, interact_error **out_error)
{
    static const struct channel_functions functions = {send_bytes, receive, peek, NULL, destroy};
    struct channel *channel = malloc(sizeof *channel);
    if (!channel) {
        close(fd);
        error_no_memory(out_error);
        return NULL;
    }
    *channel = (struct channel){.functions = &functions, .fd = fd, .due = INFINITY};
    return channel;
}
