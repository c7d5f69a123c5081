#include "transport.h"

#include <assert.h>
#include <math.h>

bool transport_init(struct transport *transport, interact_error **out_error)
{
    *transport = (struct transport){.waker_time = INFINITY};
    for (size_t i = 0; i < ALARM_COUNT; i++)
        transport->alarms[i] = INFINITY;
    return waker_init(&transport->waker, out_error);
}

void transport_finish(struct transport *transport)
{
    transport_close(transport);
    waker_finish(&transport->waker);
}

static void update_waker(struct transport *transport)
{
    if (!transport->is_waited_on)
        return;
    bool flag = transport->is_ready;
    double time = INFINITY;
    if (transport->channel)
        time = transport->channel->due;
    if (time < INFINITY && time <= system_now()) {
        flag = true;
        time = INFINITY;
    }
    for (size_t i = 0; i < ALARM_COUNT; i++) {
        if (transport->alarms[i] < time)
            time = transport->alarms[i];
    }

    if (flag != transport->waker_flag)
        waker_set_flag(&transport->waker, flag);
    if (time != transport->waker_time)
        waker_set_time(&transport->waker, time);
    transport->waker_flag = flag;
    transport->waker_time = time;
}

int transport_fd(struct transport *transport)
{
    if (!transport->is_waited_on) {
        transport->is_waited_on = true;
        update_waker(transport);
    }
    return transport->waker.fd;
}

bool transport_open(struct transport *transport, struct channel *channel,
                    interact_error **out_error)
{
    assert(!transport->channel);
    transport->channel = channel;
    transport->is_full = false;
    if (!transport_is_remote(transport) || waker_watch(&transport->waker, channel->fd, out_error))
        return true;
    transport_close(transport);
    return false;
}

void transport_close(struct transport *transport)
{
    struct channel *channel = transport->channel;
    if (!channel)
        return;
    if (transport_is_remote(transport))
        waker_unwatch(&transport->waker, channel->fd);
    channel->functions->destroy(channel);
    transport->channel = NULL;
    transport_set_ready(transport, true);
}

bool transport_send(struct transport *transport, const char *bytes, size_t size, size_t *out_sent)
{
    struct channel *channel = transport->channel;
    if (!channel->functions->send(channel, bytes, size, out_sent))
        return false;
    bool is_full = *out_sent < size;
    if (is_full != transport->is_full && transport_is_remote(transport))
        waker_want_room(&transport->waker, channel->fd, is_full);
    transport->is_full = is_full;
    update_waker(transport);
    return true;
}

bool transport_receive(struct transport *transport, char *room, size_t size, size_t *out_received)
{
    struct channel *channel = transport->channel;
    bool is_open = channel->functions->receive(channel, room, size, out_received);
    update_waker(transport);
    return is_open;
}

bool transport_hand_over(struct transport *transport, const struct report *report, double time)
{
    struct channel *channel = transport->channel;
    if (!channel || !channel->functions->hand_over)
        return false;
    bool is_handled = channel->functions->hand_over(channel, report, time);
    update_waker(transport);
    return is_handled;
}

bool transport_has_input(const struct transport *transport)
{
    assert(transport_is_remote(transport));
    char byte;
    size_t size;
    return !transport->channel->functions->peek(transport->channel, &byte, 1, &size) || size > 0;
}

bool transport_wait(const struct transport *transport, double deadline)
{
    double now = system_now();
    if (!(deadline > now))
        return false;
    const struct channel *channel = transport->channel;
    if (!channel)
        return true;
    if (channel->due < deadline)
        deadline = channel->due;
    if (deadline > now)
        system_wait(channel->fd, transport->is_full, deadline - now);
    return true;
}

void transport_set_ready(struct transport *transport, bool ready)
{
    transport->is_ready = ready;
    update_waker(transport);
}

void transport_set_alarm(struct transport *transport, enum transport_alarm alarm, double seconds)
{
    transport->alarms[alarm] = INFINITY;
    if (seconds > 0)
        transport->alarms[alarm] = system_now() + seconds;
    update_waker(transport);
}

bool transport_alarm_has_rung(struct transport *transport, enum transport_alarm alarm)
{
    if (system_now() < transport->alarms[alarm])
        return false;
    transport_set_alarm(transport, alarm, 0);
    return true;
}
