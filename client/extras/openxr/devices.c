/* The three devices under which the service knows the runtime's controllers, poses and hands. */
#include "forwarder.h"

static const struct {
    const char *ids[2]; /* of a game's, and of shared ones */
    const char *class_name;
    const char *name;
} devices[DEVICE_COUNT] = {
    {{"game-xr", "openxr-controllers"}, "xr", "OpenXR controllers"},
    {{"game-spatial", "openxr-poses"}, "spatial", "OpenXR poses"},
    {{"game-hand", "openxr-hands"}, "hand", "OpenXR hands"},
};

const char *device_id(const interact_openxr *forwarder, enum device device)
{
    return devices[device].ids[(forwarder->flags & INTERACT_OPENXR_SHARED) != 0];
}

static bool has_device(const interact_openxr *forwarder, enum device device)
{
    return device != DEVICE_HANDS || forwarder->trackers[0] || forwarder->trackers[1];
}

/* Takes over the parameters, which are NULL if memory has run out. */
static void notify(const interact_openxr *forwarder, const char *method, interact_data *parameters)
{
    if (parameters)
        interact_notify(forwarder->client, method, parameters);
    interact_data_destroy(parameters);
}

void devices_add(const interact_openxr *forwarder)
{
    const char *sharing = forwarder->flags & INTERACT_OPENXR_SHARED ? "shared" : "fallback";
    for (enum device device = 0; device < DEVICE_COUNT; device++) {
        if (!has_device(forwarder, device))
            continue;
        interact_data *parameters = interact_data_create();
        interact_data_add_text(parameters, "device", device_id(forwarder, device));
        interact_data_add_text(parameters, "class", devices[device].class_name);
        interact_data_add_text(parameters, "name", devices[device].name);
        interact_data_add_bool(parameters, sharing, true);
        notify(forwarder, "device.add", parameters);
    }
}

void devices_remove(const interact_openxr *forwarder)
{
    for (enum device device = 0; device < DEVICE_COUNT; device++) {
        if (!has_device(forwarder, device))
            continue;
        interact_data *parameters = interact_data_create();
        interact_data_add_text(parameters, "device", device_id(forwarder, device));
        notify(forwarder, "device.remove", parameters);
    }
}
