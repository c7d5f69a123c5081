#include "peer.h"

#include <assert.h>
#include <sys/param.h>
#include <unistd.h>

#include "alloc.h"
#include "connection.h"
#include "emulator.h"
#include "log.h"
#include "protocol.h"
#include "sandbox_name.h"

enum {
    READ_SIZE = 32 << 10,

    /* A connection has one session at most, so half of the sessions stay free for other games. */
    MAX_SANDBOXED_CONNECTIONS = MAX_SESSIONS / 2,
    MAX_CONNECTIONS_OF_SANDBOX = MAX_SANDBOXED_CONNECTIONS / 2,
};

static void on_ready(uv_poll_t *poll, int status, int events);
static void on_idle(uv_idle_t *idle);

static void list_unsent(void *data)
{
    struct peer *peer = data;
    if (!peer->listed) {
        peer->listed = true;
        peer->next_unsent = peer->host->unsent;
        peer->host->unsent = peer;
    }
}

static void close_peer(struct peer *peer)
{
    assert(!peer->listed);
    struct host *host = peer->host;
    size_t index = 0;
    while (host->peers[index] != peer)
        index++;
    array_remove(host->peers, &host->peer_count, index, sizeof(struct peer *));

    peer->listed = true; /* so that nothing lists it again */
    connection_destroy(peer->connection, host_now());
    uv_close((uv_handle_t *)&peer->poll, host_free_handle);
    close(peer->fd);
    if (host->peer_count == 0)
        host->on_first_or_last_peer(host);
    if (host->ends_with_peer && !peer->is_child)
        uv_stop(&host->loop);
}

static void send_output(struct peer *peer)
{
    const struct buffer *output = connection_output(peer->connection);
    while (buffer_size(output) > 0) {
        size_t size = buffer_size(output);
        ssize_t sent = send(peer->fd, buffer_bytes(output), size, MSG_NOSIGNAL);
        if (sent < 0 && errno != EAGAIN && errno != EINTR) {
            /* The client is gone, but what it sent before that still counts. */
            sent = (ssize_t)size;
        }
        connection_sent(peer->connection, (size_t)MAX(sent, 0), host_now());
        peer->is_behind = sent < (ssize_t)size;
        if (peer->is_behind)
            return;
    }
}

static bool has_output(const struct peer *peer)
{
    return buffer_size(connection_output(peer->connection)) > 0;
}

static bool is_finished(const struct peer *peer)
{
    if (has_output(peer))
        return false;
    if (connection_has_ended(peer->connection) || peer->abandoned)
        return true;
    return peer->input_ended && peer->state == CONNECTION_IDLE;
}

/* A client that we wait for may itself be stuck in a write, so its bytes are still taken. */
static bool takes_input(const struct peer *peer)
{
    const struct buffer *input = connection_input(peer->connection);
    if (!input || peer->input_ended || peer->state == CONNECTION_BUSY)
        return false;
    return buffer_size(input) <= PROTOCOL_MAX_MESSAGE;
}

static void follow_state(struct peer *peer)
{
    if (connection_has_ended(peer->connection))
        peer->state = CONNECTION_ENDED;
    if (peer->state == CONNECTION_WAITING && !connection_is_waiting(peer->connection))
        peer->state = CONNECTION_BUSY;
    if (peer->state == CONNECTION_BUSY)
        uv_idle_start(&peer->host->idle, on_idle);
    if (peer->state != CONNECTION_IDLE && connection_has_pinged(peer->connection))
        busy_notices_start(peer->host);

    int events = 0;
    if (takes_input(peer))
        events |= UV_READABLE;
    if (has_output(peer))
        events |= UV_WRITABLE;
    if (events != peer->events)
        uv_poll_start(&peer->poll, events, on_ready);
    peer->events = events;
}

void peers_send(struct host *host)
{
    while (host->unsent) {
        struct peer *peer = host->unsent;
        host->unsent = peer->next_unsent;
        send_output(peer);
        peer->listed = false;
        if (is_finished(peer))
            close_peer(peer);
        else
            follow_state(peer);
    }
}

void peers_recheck(struct host *host)
{
    for (size_t i = 0; i < host->peer_count; i++)
        list_unsent(host->peers[i]);
}

/* Tells the clients that follow the service that it has changed. */
static void tell_change(struct host *host)
{
    for (size_t i = 0; host->service.follower_count > 0 && i < host->peer_count; i++)
        connection_tell_change(host->peers[i]->connection, host_now());
    host->service.changed = false;
}

/* True if there is movement to send, and the listed peers need nothing else. */
static bool has_only_movement(const struct host *host)
{
    bool has_movement = false;
    for (const struct peer *peer = host->unsent; peer; peer = peer->next_unsent) {
        bool is_idle = peer->state == CONNECTION_IDLE && peer->events == UV_READABLE;
        if (!is_idle || peer->input_ended || connection_output_is_urgent(peer->connection))
            return false;
        has_movement |= has_output(peer);
    }
    return has_movement;
}

static void send_when_due(struct host *host, nanoseconds now)
{
    if (!has_only_movement(host) || pacing_allows_send(&host->pacing, now))
        peers_send(host);
}

void host_settle(struct host *host)
{
    nanoseconds now = host_now();
    send_when_due(host, now);
    if (host->service.emulator)
        emulator_settle(host->service.emulator, now);
    service_settle(&host->service, now);
    if (host->service.changed)
        tell_change(host);
    send_when_due(host, now);
    busy_notices_end_warning(host);
    host_schedule_tick(host, now);
}

static void take_turn(struct peer *peer)
{
    nanoseconds now = host_now();
    nanoseconds end = now + TURN;
    while (now < end) {
        peer->state = connection_work(peer->connection, now);
        if (peer->state != CONNECTION_BUSY)
            break;
        now = host_now();
    }

    /* A busy peer is not read, so this is how to learn that nobody waits for the result. */
    peer->abandoned = connection_is_advancing(peer->connection) &&
                      send(peer->fd, "", 0, MSG_NOSIGNAL) < 0 && errno == EPIPE;
    list_unsent(peer);
}

static void on_idle(uv_idle_t *idle)
{
    struct host *host = idle->data;
    uv_idle_stop(idle);
    for (size_t i = 0; i < host->peer_count; i++) {
        if (host->peers[i]->state == CONNECTION_BUSY)
            take_turn(host->peers[i]);
    }
    host_settle(host);
}

static void receive(struct peer *peer)
{
    struct buffer *input = connection_input(peer->connection);
    if (!input)
        return;
    if (peer->state == CONNECTION_ENDED)
        buffer_consume(input, buffer_size(input));
    char *room = buffer_reserve(input, READ_SIZE);
    if (!room) {
        peer->input_ended = true;
        return;
    }
    ssize_t size = recv(peer->fd, room, READ_SIZE, 0);
    if (size > 0)
        buffer_commit(input, (size_t)size);
    else if (size == 0 || (errno != EAGAIN && errno != EINTR))
        peer->input_ended = true;
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
    struct peer *peer = poll->data;
    if (status < 0)
        peer->events = 0; /* libuv has stopped the poll; reading finds out why */
    if (status < 0 || (events & UV_READABLE))
        receive(peer);
    take_turn(peer);
    host_settle(peer->host);
}

static void ignore_output(void *data)
{
}

void peer_turn_away(struct host *host, int fd, const struct failure *reason)
{
    struct connection *connection = connection_create(&host->service, ignore_output, NULL);
    connection_end(connection, reason, host_now());
    const struct buffer *output = connection_output(connection);
    send(fd, buffer_bytes(output), buffer_size(output), MSG_NOSIGNAL | MSG_DONTWAIT);
    connection_destroy(connection, host_now());
    close(fd);
}

static pid_t pid_of_peer(int fd)
{
    struct ucred peer = {0};
    getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
    return peer.pid;
}

bool peer_create(struct host *host, int fd, const struct device_source *source)
{
    if (host->peer_count >= MAX_CONNECTIONS && !source) {
        struct failure failure;
        fail(&failure, FAILURE_LIMIT, "past the limit of %d connections", MAX_CONNECTIONS);
        peer_turn_away(host, fd, &failure);
        return false;
    }
    struct peer *peer = alloc_zeroed(1, sizeof *peer);
    *peer = (struct peer){.poll.data = peer, .host = host, .fd = fd, .is_child = source != NULL};
    int error = uv_poll_init(&host->loop, &peer->poll, fd);
    if (error) {
        log_line("cannot serve descriptor %d: %s", fd, uv_strerror(error));
        close(fd);
        free(peer);
        return false;
    }
    peer->connection = connection_create(&host->service, list_unsent, peer);
    connection_speak_for(peer->connection, source);
    connection_set_process(peer->connection, (struct client_process){.pid = pid_of_peer(fd)});
    host->peers = array_reserve(host->peers, &host->peer_capacity, host->peer_count + 1,
                                sizeof(struct peer *));
    host->peers[host->peer_count++] = peer;
    follow_state(peer);
    if (host->peer_count == 1)
        host->on_first_or_last_peer(host);
    return true;
}

static bool has_room_for_sandbox(const struct host *host, const char *sandbox,
                                 struct failure *failure)
{
    size_t of_all = 0;
    size_t of_this = 0;
    for (size_t i = 0; i < host->peer_count; i++) {
        const char *other = connection_sandbox(host->peers[i]->connection);
        of_all += other != NULL;
        of_this += other && strcmp(other, sandbox) == 0;
    }
    if (of_this >= MAX_CONNECTIONS_OF_SANDBOX)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d connections of a sandbox",
                    MAX_CONNECTIONS_OF_SANDBOX);
    if (of_all >= MAX_SANDBOXED_CONNECTIONS)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d connections of all sandboxes",
                    MAX_SANDBOXED_CONNECTIONS);
    return true;
}

void peer_create_sandboxed(struct host *host, int fd, pid_t pid)
{
    char *sandbox = sandbox_name_of(pid);
    struct failure failure;
    if (!has_room_for_sandbox(host, sandbox, &failure))
        peer_turn_away(host, fd, &failure);
    else if (peer_create(host, fd, NULL))
        connection_confine(host->peers[host->peer_count - 1]->connection, sandbox);
    free(sandbox);
}

void peers_close(struct host *host)
{
    while (host->peer_count > 0) {
        close_peer(host->peers[host->peer_count - 1]);
        peers_send(host);
    }
    free(host->peers);
    host->peers = NULL;
}
