#include "server.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <unistd.h>

static const nanoseconds FAREWELL = 3 * SECOND; /* systemd gives a bridge 5 to end */

enum {
    READ_SIZE = 64 << 10
};

static bool take_number(struct server *server, const struct packet *packet)
{
    if (packet->body.size != 4)
        return fail(server->failure, FAILURE_PROTOCOL, "sends a malformed number");
    uint32_t number = bytes_to_number(packet->body);
    if (packet->id == PACKET_VERSION) {
        server->version = MIN(number, OUR_PROTOCOL_VERSION);
        return true;
    }
    server->count = number;
    server->owes_count = false;
    if (number > MAX_CONTROLLERS)
        return fail(server->failure, FAILURE_LIMIT, "has more than the limit of %d devices",
                    MAX_CONTROLLERS);
    return true;
}

static bool take_controller(struct server *server, const struct packet *packet)
{
    free(server->described);
    server->described = controller_read(packet->body, server->version);
    if (!server->described)
        return fail(server->failure, FAILURE_PROTOCOL, "sends a malformed description of a device");
    return true;
}

static bool take_packet(struct server *server, const struct packet *packet)
{
    if (packet->id == PACKET_COUNT || packet->id == PACKET_VERSION)
        return take_number(server, packet);
    if (packet->id == PACKET_CONTROLLER && packet->controller == server->asked)
        return take_controller(server, packet);
    if (packet->id == PACKET_LIST_CHANGED)
        server->list_changed = true;
    return true;
}

static bool take_packets(struct server *server)
{
    struct buffer *input = &server->input;
    for (;;) {
        struct bytes bytes = {(const uint8_t *)buffer_bytes(input), buffer_size(input)};
        struct packet packet;
        enum packet_state state = packet_read(bytes, &packet, server->failure);
        if (state != PACKET_WHOLE)
            return state == PACKET_PARTIAL;
        if (!take_packet(server, &packet))
            return false;
        buffer_consume(input, PACKET_HEADER_SIZE + packet.body.size);
    }
}

/* However it ends, the words are the same, so that the log has them once. */
static bool fail_as_gone(struct server *server)
{
    return fail(server->failure, FAILURE_NOT_FOUND, "has gone");
}

static bool receive(struct server *server)
{
    char *room = buffer_reserve(&server->input, READ_SIZE);
    if (!room || server->output.failed)
        return fail(server->failure, FAILURE_LIMIT, "takes more memory than there is");
    ssize_t size = read(server->fd, room, READ_SIZE);
    if (size < 0 && errno == EAGAIN)
        return true;
    if (size <= 0)
        return fail_as_gone(server);
    buffer_commit(&server->input, (size_t)size);
    return take_packets(server);
}

/* A fault shows in the next read, after whatever the server had to say. */
static void send_output(struct server *server)
{
    struct buffer *output = &server->output;
    ssize_t sent = send(server->fd, buffer_bytes(output), buffer_size(output), MSG_NOSIGNAL);
    if (sent > 0)
        buffer_consume(output, (size_t)sent);
}

/* A bridge that is stopping sleeps no more, but this one has lights to give back. */
static bool wait_in_farewell(struct server *server, short events)
{
    if (!server->farewell)
        server->farewell = bridge_now() + FAREWELL;
    nanoseconds left = server->farewell - bridge_now();
    if (left <= 0)
        return fail(server->failure, FAILURE_LIMIT, "does not answer in time");
    poll(&(struct pollfd){server->fd, events, 0}, 1, (int)(left / MILLISECOND) + 1);
    return receive(server);
}

bool server_wait(struct server *server, nanoseconds deadline)
{
    if (buffer_size(&server->output) > 0)
        send_output(server);
    short events = POLLIN;
    if (buffer_size(&server->output) > 0)
        events |= POLLOUT;
    if (bridge_is_stopping(server->bridge))
        return wait_in_farewell(server, events);
    if (!bridge_wait(server->bridge, server->fd, events, deadline))
        return true;
    return receive(server);
}

/* Of all requests, only the one for the count is always answered. */
bool server_catch_up(struct server *server)
{
    nanoseconds deadline = bridge_now() + server->timeout;
    packet_write(&server->output, (struct packet){.id = PACKET_COUNT});
    server->owes_count = true;
    while (server->owes_count || buffer_size(&server->output) > 0) {
        if (bridge_now() >= deadline)
            return fail(server->failure, FAILURE_LIMIT, "has not answered for %g s",
                        to_seconds(server->timeout));
        if (!server_wait(server, deadline))
            return false;
    }
    return true;
}

/* A server of version 0 passes over the question. */
bool server_greet(struct server *server)
{
    static const uint8_t name[] = "Interact";
    packet_write_number(&server->output, 0, PACKET_VERSION, OUR_PROTOCOL_VERSION);
    packet_write(&server->output, (struct packet){0, PACKET_CLIENT_NAME, {name, sizeof name}});
    server->list_changed = true;
    return server_catch_up(server);
}

bool server_describe(struct server *server, uint32_t index, struct controller **out_controller)
{
    free(server->described);
    server->described = NULL;
    server->asked = index;
    if (server->version == 0)
        packet_write(&server->output, (struct packet){index, .id = PACKET_CONTROLLER});
    else
        packet_write_number(&server->output, index, PACKET_CONTROLLER, server->version);
    if (!server_catch_up(server))
        return false;
    *out_controller = server->described;
    server->described = NULL;
    return true;
}

void server_close(struct server *server)
{
    close(server->fd);
    buffer_finish(&server->input);
    buffer_finish(&server->output);
    free(server->described);
}
