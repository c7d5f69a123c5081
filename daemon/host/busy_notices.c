#include "busy_notices.h"

#include <stdlib.h>

#include "loop.h"
#include "writer.h"

enum {
    INTERVAL_MILLISECONDS = 200
};

enum notice_audience {
    NOTICE_TO_ALL,
    NOTICE_TO_WAITING, /* those with a call under way */
};

/*
 * The notice goes ahead of what is queued for a client, and changes nothing else, so this is safe
 * anywhere on the loop. Returns whether any client was due one.
 */
static bool send_to_peers(const struct host *host, enum notice_audience audience,
                          const struct buffer *notice)
{
    bool was_due = false;
    for (size_t i = 0; i < host->peer_count; i++) {
        const struct peer *peer = host->peers[i];
        bool is_left_out = audience == NOTICE_TO_WAITING && peer->state == CONNECTION_IDLE;
        if (is_left_out || !connection_has_pinged(peer->connection))
            continue;
        was_due = true;
        /* A Unix socket takes so few bytes whole or not at all. */
        if (!peer->is_behind)
            send(peer->fd, buffer_bytes(notice), buffer_size(notice), MSG_NOSIGNAL);
    }
    return was_due;
}

/* Returns whether any client was due one. */
static bool send_notices(struct host *host, enum notice_audience audience, bool blocking)
{
    struct writer notice = {0};
    writer_begin_notification(&notice, "busy");
    writer_begin_map(&notice, NULL);
    writer_bool(&notice, "blocking", blocking);
    writer_end(&notice);
    if (notice.buffer.failed)
        abort(); /* out of memory, as in alloc.h */
    bool was_due = send_to_peers(host, audience, &notice.buffer);
    buffer_finish(&notice.buffer);
    return was_due;
}

static void on_timer(uv_timer_t *timer)
{
    if (!send_notices(timer->data, NOTICE_TO_WAITING, false))
        uv_timer_stop(timer);
}

void busy_notices_init(struct host *host)
{
    host->busy_notices.timer.data = host;
    uv_timer_init(&host->loop, &host->busy_notices.timer);
}

void busy_notices_finish(struct host *host)
{
    uv_close((uv_handle_t *)&host->busy_notices.timer, NULL);
}

void busy_notices_start(struct host *host)
{
    uv_timer_t *timer = &host->busy_notices.timer;
    if (!uv_is_active((uv_handle_t *)timer))
        uv_timer_start(timer, on_timer, INTERVAL_MILLISECONDS, INTERVAL_MILLISECONDS);
}

void busy_notices_warn(struct host *host)
{
    if (host->busy_notices.has_warned)
        return;
    host->busy_notices.has_warned = send_notices(host, NOTICE_TO_ALL, true);
}

void busy_notices_end_warning(struct host *host)
{
    if (!host->busy_notices.has_warned)
        return;
    host->busy_notices.has_warned = false;
    send_notices(host, NOTICE_TO_ALL, false);
}
