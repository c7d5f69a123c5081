/* The devices under which the service knows the runtime's controllers, poses and hands. */
#include <stdio.h>

#include "forwarder.h"

static const struct {
    const char *ids[2]; /* of a game's, and of shared ones */
    const char *class_name;
    const char *name;
} devices[DEVICE_COUNT] = {
    {{"game-xr", "openxr-controllers"}, "xr", "OpenXR controllers"},
    {{"game-spatial", "openxr-poses"}, "spatial", "OpenXR poses"},
    {{"game-hand", "openxr-hands"}, "hand", "OpenXR hands"},
    {{"game-gaze", "openxr-gaze"}, "spatial", "OpenXR gaze"},
};

const char *const space_names[SPACE_COUNT] = {"left/aim",   "right/aim", "left/grip",
                                              "right/grip", "head",      "gaze"};

const char *device_id(const interact_openxr *forwarder, enum device device)
{
    return devices[device].ids[(forwarder->flags & INTERACT_OPENXR_SHARED) != 0];
}

static bool has_device(const interact_openxr *forwarder, enum device device)
{
    if (device == DEVICE_GAZE)
        return forwarder->gaze != XR_NULL_HANDLE;
    return device != DEVICE_HANDS || forwarder->trackers[0] || forwarder->trackers[1];
}

/* Takes over the parameters, which are NULL if memory has run out. */
static void notify(const interact_openxr *forwarder, const char *method, interact_data *parameters)
{
    if (parameters)
        interact_notify(forwarder->client, method, parameters);
    interact_data_destroy(parameters);
}

/* Names the inputs of the spaces from the first up to the end. */
static void add_inputs(interact_data *parameters, size_t first, size_t end)
{
    static const char *const endings[] = {"", "/time", "/velocity", "/angular_velocity"};
    interact_data *inputs = interact_data_add_list(parameters, "inputs");
    for (size_t space = first; space < end; space++) {
        for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
            char name[64];
            snprintf(name, sizeof name, "%s%s", space_names[space], endings[i]);
            interact_data_add_text(inputs, NULL, name);
        }
    }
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
        if (device == DEVICE_POSES)
            add_inputs(parameters, 0, SPACE_GAZE);
        if (device == DEVICE_GAZE)
            add_inputs(parameters, SPACE_GAZE, SPACE_COUNT);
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
