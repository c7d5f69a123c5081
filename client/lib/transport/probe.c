#include "probe.h"

#include <assert.h>

#include "call_ids.h"
#include "data.h"

static bool send_ping(struct channel *channel)
{
    struct writer ping = {0};
    writer_begin_request(&ping, IGNORED_ID, "ping");
    data_write(&ping, NULL);
    size_t size = buffer_size(&ping.buffer);
    size_t sent = 0;
    if (!ping.buffer.failed)
        channel->functions->send(channel, buffer_bytes(&ping.buffer), size, &sent);
    buffer_finish(&ping.buffer);
    return sent > 0 && sent == size;
}

void probe_open(struct probe *probe, const struct service_address *address,
                const struct waker *waker)
{
    if (probe->channel)
        return;
    bool is_absent;
    probe->channel = system_connect(address, &is_absent, NULL);
    if (!probe->channel)
        return;
    if (!send_ping(probe->channel) || !waker_watch(waker, probe->channel->fd, NULL))
        probe_close(probe, waker);
}

bool probe_is_answered(struct probe *probe, const struct waker *waker)
{
    struct channel *channel = probe->channel;
    if (!channel)
        return false;
    char start[2]; /* the header of the message's array, and its kind */
    size_t size;
    if (channel->functions->peek(channel, start, sizeof start, &size) && size == 0)
        return false;
    if (size != sizeof start || start[1] != MESSAGE_RESPONSE) {
        probe_close(probe, waker);
        return false;
    }
    /* The answer stays unread while a private daemon ends, and must not keep waking the game. */
    waker_unwatch(waker, channel->fd);
    return true;
}

struct channel *probe_take_channel(struct probe *probe, const struct waker *waker)
{
    struct channel *channel = probe->channel;
    assert(channel);
    waker_unwatch(waker, channel->fd);
    probe->channel = NULL;
    return channel;
}

void probe_close(struct probe *probe, const struct waker *waker)
{
    if (!probe->channel)
        return;
    struct channel *channel = probe_take_channel(probe, waker);
    channel->functions->destroy(channel);
}
