#include "clock.h"

#include "transport/transport.h"

double interact_now(void)
{
    return transport_now();
}

bool clock_hear(struct session_clock *clock, const struct message *message)
{
    if (message->kind != MESSAGE_NOTIFICATION || !string_is(message->method, "event"))
        return false;
    if (!object_is_text(object_get(&message->parameters, "event"), "session.started"))
        return false;
    clock->is_real = object_to_number(object_get(&message->parameters, "time"), &clock->start);
    return true;
}

double clock_time_of(const struct session_clock *clock, const struct message *notification)
{
    double t;
    if (!object_to_number(object_get(&notification->parameters, "t"), &t))
        return 0;
    return clock->start + t;
}
