#include "exclusive.h"

/*
 * A copy of a pad counts as its original does, or it would reach other programs in that one's
 * place.
 */
static bool plays_in(const struct session *session, const struct device *device)
{
    const struct placement *placement = assignment_find(&session->assignment, device);
    if (!placement)
        return false;
    if (placement->original)
        return plays_in(session, placement->original);
    return placement->players != 0;
}

/* A wheel's joystick is left alone, since games command a wheel through its own node. */
static bool is_wanted(const struct service *service, const struct device *device)
{
    if (device->whole || device->device_class->group != GROUP_NONE)
        return false;
    for (size_t i = 0; i < service->session_count; i++) {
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
