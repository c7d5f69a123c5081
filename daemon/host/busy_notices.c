#include "busy_notices.h"

#include <stdlib.h>

#include "peer.h"
#include "writer.h"

enum {
    INTERVAL_MILLISECONDS = 200
};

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
    bool was_due = peers_send_notice(host, audience, &notice.buffer);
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
