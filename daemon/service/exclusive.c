/* Keeps from other programs the pads that play in a session which wants them to itself. */
#include "service.h"

/* The copy of a pad that plays would reach the other programs in its place. */
static bool plays_in(const struct session *session, const struct device *device)
{
    const struct placement *placement = assignment_find(&session->assignment, device);
    if (placement && placement->original)
        return plays_in(session, placement->original);
    return placement && placement->players;
}

/* A wheel's joystick is left alone, since games command a wheel through its own node. */
static bool is_wanted(const struct service *service, const struct device *device)
{
    for (size_t i = 0; !device->whole && i < service->session_count; i++) {
        const struct session *session = service->sessions[i];
        if (session->exclusive && session_may_use(session, device) && plays_in(session, device))
            return true;
    }
    return false;
}

void service_update_exclusive(struct service *service)
{
    for (size_t i = 0; i < service->device_count; i++) {
        struct device *device = service->devices[i];
        if (device->set_exclusive && is_wanted(service, device) != device->exclusive) {
            device->exclusive = !device->exclusive;
            device->set_exclusive(device->handle, device->exclusive);
        }
    }
}
