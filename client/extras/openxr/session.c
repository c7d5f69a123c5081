/* The life of a forwarder, and of the spaces and hand trackers that it has during a session. */
#include <stdlib.h>
#include <string.h>

#include "forwarder.h"

static const XrPosef IDENTITY = {.orientation.w = 1};

XrResult interact_openxr_create(interact_client *client, XrInstance instance, unsigned flags,
                                interact_openxr **out_forwarder)
{
    *out_forwarder = malloc(sizeof **out_forwarder);
    if (!*out_forwarder)
        return XR_ERROR_OUT_OF_MEMORY;
    **out_forwarder = (interact_openxr){.client = client, .instance = instance, .flags = flags};
    XrResult result = actions_create(*out_forwarder);
    if (XR_FAILED(result)) {
        interact_openxr_destroy(*out_forwarder);
        *out_forwarder = NULL;
    }
    return result;
}

void interact_openxr_destroy(interact_openxr *forwarder)
{
    if (!forwarder)
        return;
    interact_openxr_stop(forwarder);
    if (forwarder->set)
        xrDestroyActionSet(forwarder->set);
    free(forwarder);
}

static XrResult create_action_space(interact_openxr *forwarder, XrAction action, XrPath hand,
                                    size_t space)
{
    XrActionSpaceCreateInfo info = {
        .type = XR_TYPE_ACTION_SPACE_CREATE_INFO,
        .action = action,
        .subactionPath = hand,
        .poseInActionSpace = IDENTITY,
    };
    return xrCreateActionSpace(forwarder->session, &info, &forwarder->spaces[space]);
}

static XrResult create_spaces(interact_openxr *forwarder)
{
    XrReferenceSpaceCreateInfo view = {
        .type = XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
        .referenceSpaceType = XR_REFERENCE_SPACE_TYPE_VIEW,
        .poseInReferenceSpace = IDENTITY,
    };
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
    if (XR_FAILED(xrGetInstanceProcAddr(forwarder->instance, name, &function)))
        return NULL;
    return function;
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
    XrHandTrackingDataSourceEXT both[] = {XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT,
                                          XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT};
    XrHandTrackingDataSourceInfoEXT sources = {
        .type = XR_TYPE_HAND_TRACKING_DATA_SOURCE_INFO_EXT,
        .requestedDataSourceCount = 2,
        .requestedDataSources = both,
    };
    for (int side = 0; create && side < SIDES; side++) {
        XrHandTrackerCreateInfoEXT info = {
            .type = XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT,
            .hand = side ? XR_HAND_RIGHT_EXT : XR_HAND_LEFT_EXT,
            .handJointSet = XR_HAND_JOINT_SET_DEFAULT_EXT,
        };
        if (forwarder->flags & INTERACT_OPENXR_HAND_SOURCE)
            info.next = &sources;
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
    forwarder->convert_time =
        (time_converter *)find_function(forwarder, "xrConvertTimeToTimespecTimeKHR");
    report_forget(forwarder);
    devices_add(forwarder);
    return result;
}

void interact_openxr_stop(interact_openxr *forwarder)
{
    if (!forwarder->session)
        return;
    devices_remove(forwarder);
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
