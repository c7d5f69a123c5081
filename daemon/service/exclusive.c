#include "exclusive.h"

static bool is_read(const struct player *player, const struct device *device)
{
    const struct mount *mount = mounts_find(&player->mounts, device);
    for (size_t view = 0; view < mount->view_count; view++) {
        for (size_t i = 0; i < device->device_class->input_count; i++) {
            path_id path = mount->paths[view][i];
            if (path != PATH_NONE && player->tree.paths[path].used)
                return true;
        }
    }
    return false;
}

bool service_can_pass_on(const struct session *session, const struct placement *placement)
{
    if (strcmp(placement->device->device_class->name, "gamepad") == 0)
        return true;
    return placement->players &&
           is_read(session_first_of(session, placement->players), placement->device);
}

/*
 * A copy of a pad counts as its original does, or it would reach other programs in that one's
 * place. A wheel's joystick is left alone, since games command a wheel through its own node.
 */
static bool takes_pad(const struct session *session, const struct device *device)
{
    const struct placement *placement = assignment_find(&session->assignment, device);
    if (!placement || device->whole)
        return false;
    if (placement->original)
        return takes_pad(session, placement->original);
    if (!placement->players)
        return false;
    return !session_is_emulating(session) || service_can_pass_on(session, placement);
}

static bool takes_class(const struct session *session, const struct device *device)
{
    if (device->device_class->has_keys)
        return session->emulation.takes_keyboard;
    return session->emulation.takes_mouse;
}

/* A node that is both a keyboard and a mouse can only be grabbed as a whole. */
static bool takes_desk_device(const struct session *session, const struct device *device)
{
    const struct placement *own = assignment_find(&session->assignment, device);
    if (!own || !own->players)
        return false;
    for (size_t i = 0; i < session->assignment.count; i++) {
        const struct device *other = session->assignment.placements[i].device;
        if (strcmp(other->node, device->node) == 0 && takes_class(session, other))
            return true;
    }
    return false;
}

static bool is_wanted(const struct service *service, const struct device *device)
{
    bool is_pad = device->device_class->group == GROUP_NONE;
    for (size_t i = 0; i < service->session_count && !service->is_escaped; i++) {
        const struct session *session = service->sessions[i];
        if (!session->exclusive || !session_may_use(session, device))
            continue;
        if (is_pad ? takes_pad(session, device) : takes_desk_device(session, device))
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
