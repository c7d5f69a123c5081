/* What the forwarder has for the length of a session: spaces, hand trackers, and its devices. */
#include <string.h>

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

static const XrPosef IDENTITY = {.orientation.w = 1};

const char *device_id(const interact_openxr *forwarder, enum device device)
{
    return devices[device].ids[(forwarder->flags & INTERACT_OPENXR_SHARED) != 0];
}

static void tell_devices(const interact_openxr *forwarder, bool adding)
{
    for (enum device device = 0; device < DEVICE_COUNT; device++) {
        if (device == DEVICE_HANDS && !forwarder->trackers[0] && !forwarder->trackers[1])
            continue;
        interact_data *parameters = interact_data_create();
        interact_data_add_text(parameters, "device", device_id(forwarder, device));
        if (adding) {
            interact_data_add_text(parameters, "class", devices[device].class_name);
            interact_data_add_text(parameters, "name", devices[device].name);
            interact_data_add_bool(
                parameters, forwarder->flags & INTERACT_OPENXR_SHARED ? "shared" : "fallback",
                true);
        }
        if (parameters)
            interact_notify(forwarder->client, adding ? "device.add" : "device.remove", parameters);
        interact_data_destroy(parameters);
    }
}

static XrResult create_action_space(interact_openxr *forwarder, XrAction action, XrPath hand,
                                    size_t space)
{
    XrActionSpaceCreateInfo info = {XR_TYPE_ACTION_SPACE_CREATE_INFO, NULL, action, hand, IDENTITY};
    return xrCreateActionSpace(forwarder->session, &info, &forwarder->spaces[space]);
}

static XrResult create_spaces(interact_openxr *forwarder)
{
    XrReferenceSpaceCreateInfo view = {XR_TYPE_REFERENCE_SPACE_CREATE_INFO, NULL,
                                       XR_REFERENCE_SPACE_TYPE_VIEW, IDENTITY};
    XrResult result =
        xrCreateReferenceSpace(forwarder->session, &view, &forwarder->spaces[SPACE_HEAD]);
    for (size_t space = 0; XR_SUCCEEDED(result) && space < SPACE_HEAD; space++)
        result = create_action_space(forwarder, forwarder->inputs[ROW_AIM + space / SIDES].action,
                                     forwarder->hands[space % SIDES], space);
    if (XR_SUCCEEDED(result) && forwarder->gaze)
        result = create_action_space(forwarder, forwarder->gaze, XR_NULL_PATH, SPACE_GAZE);
    return result;
}

static PFN_xrVoidFunction find_function(const interact_openxr *forwarder, const char *name)
{
    PFN_xrVoidFunction function = NULL;
    return XR_SUCCEEDED(xrGetInstanceProcAddr(forwarder->instance, name, &function)) ? function
                                                                                     : NULL;
}

/* A runtime may have the extension and still track no hands. */
static void create_trackers(interact_openxr *forwarder)
{
    PFN_xrCreateHandTrackerEXT create =
        (PFN_xrCreateHandTrackerEXT)find_function(forwarder, "xrCreateHandTrackerEXT");
    forwarder->locate_joints =
        (PFN_xrLocateHandJointsEXT)find_function(forwarder, "xrLocateHandJointsEXT");
    forwarder->destroy_tracker =
        (PFN_xrDestroyHandTrackerEXT)find_function(forwarder, "xrDestroyHandTrackerEXT");
    for (int side = 0; create && side < SIDES; side++) {
        XrHandTrackerCreateInfoEXT info = {XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT, NULL,
                                           side ? XR_HAND_RIGHT_EXT : XR_HAND_LEFT_EXT,
                                           XR_HAND_JOINT_SET_DEFAULT_EXT};
        if (XR_FAILED(create(forwarder->session, &info, &forwarder->trackers[side])))
            forwarder->trackers[side] = XR_NULL_HANDLE;
    }
}

static void release(interact_openxr *forwarder)
{
    for (size_t space = 0; space < SPACE_COUNT; space++) {
        if (forwarder->spaces[space])
            xrDestroySpace(forwarder->spaces[space]);
        forwarder->spaces[space] = XR_NULL_HANDLE;
    }
    for (int side = 0; side < SIDES; side++) {
        if (forwarder->trackers[side])
            forwarder->destroy_tracker(forwarder->trackers[side]);
        forwarder->trackers[side] = XR_NULL_HANDLE;
    }
    forwarder->session = XR_NULL_HANDLE;
}

XrResult interact_openxr_start(interact_openxr *forwarder, XrSession session, XrSpace base)
{
    interact_openxr_stop(forwarder);
    forwarder->session = session;
    forwarder->base = base;
    XrResult result = create_spaces(forwarder);
    if (XR_FAILED(result)) {
        release(forwarder);
        return result;
    }
    if (forwarder->flags & INTERACT_OPENXR_HANDS)
        create_trackers(forwarder);
    report_forget(forwarder);
    tell_devices(forwarder, true);
    return result;
}

void interact_openxr_stop(interact_openxr *forwarder)
{
    if (!forwarder->session)
        return;
    tell_devices(forwarder, false);
    focus_withdraw(forwarder);
    haptics_stop(forwarder);
    release(forwarder);
}

void interact_openxr_handle_event(interact_openxr *forwarder, const interact_event *event)
{
    const char *name = interact_event_name(event);
    if (!forwarder->session)
        return;
    if (strcmp(name, "device.output") == 0)
        haptics_take_output(forwarder, interact_event_data(event));
    else if (strcmp(name, "disconnected") == 0)
        haptics_stop(forwarder);
    else if (strcmp(name, "reconnected") == 0)
        report_forget(forwarder);
}
