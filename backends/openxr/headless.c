#include "headless.h"

#include <openxr/openxr_reflection.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAME_CASE(name, number)                                                                    \
    case name:                                                                                     \
        return #name;

static const char *name_of(XrResult result)
{
    switch (result) {
        XR_LIST_ENUM_XrResult(NAME_CASE);
    default:
        return "an unknown error";
    }
}

/* Returns false for a failure, and notes it as the problem. */
static bool check(struct headless *headless, XrResult result, const char *failure)
{
    if (XR_FAILED(result))
        snprintf(headless->problem, sizeof headless->problem, "%s (%s)", failure, name_of(result));
    return XR_SUCCEEDED(result);
}

static const struct extension {
    const char *name;
    unsigned flag; /* 0 for one that is required */
} extensions[] = {
    {XR_MND_HEADLESS_EXTENSION_NAME, 0},
    {XR_KHR_CONVERT_TIMESPEC_TIME_EXTENSION_NAME, 0},
    {XR_EXT_HAND_TRACKING_EXTENSION_NAME, INTERACT_OPENXR_HANDS},
    {"XR_EXT_hand_tracking_data_source", INTERACT_OPENXR_HAND_SOURCE},
    {XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME, INTERACT_OPENXR_GAZE},
};

enum {
    EXTENSION_COUNT = sizeof extensions / sizeof extensions[0],
    MAX_OFFERED = 512,
};

static bool is_offered(const char *name, const XrExtensionProperties *offered, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(offered[i].extensionName, name) == 0)
            return true;
    }
    return false;
}

/* Listing extensions starts no runtime, so one that is of no use to us is never started. */
static bool create_instance(struct headless *headless, unsigned *out_flags)
{
    static XrExtensionProperties offered[MAX_OFFERED];
    for (size_t i = 0; i < MAX_OFFERED; i++)
        offered[i].type = XR_TYPE_EXTENSION_PROPERTIES;
    uint32_t count;
    if (!check(headless, xrEnumerateInstanceExtensionProperties(NULL, MAX_OFFERED, &count, offered),
               "no OpenXR runtime is installed and active"))
        return false;

    const char *names[EXTENSION_COUNT];
    XrInstanceCreateInfo info = {
        .type = XR_TYPE_INSTANCE_CREATE_INFO,
        .applicationInfo = {.applicationName = "Interact", .apiVersion = XR_MAKE_VERSION(1, 0, 0)},
        .enabledExtensionNames = names,
    };
    for (size_t i = 0; i < EXTENSION_COUNT; i++) {
        const struct extension *wanted = &extensions[i];
        if (is_offered(wanted->name, offered, count)) {
            names[info.enabledExtensionCount++] = wanted->name;
            *out_flags |= wanted->flag;
        } else if (!wanted->flag) {
            headless->unfit = true;
            snprintf(headless->problem, sizeof headless->problem,
                     "the runtime lacks %s, so games have to forward its input", wanted->name);
            return false;
        }
    }
    XrResult result = xrCreateInstance(&info, &headless->instance);
    if (!check(headless, result, "the runtime is not running"))
        return false;
    result = xrGetInstanceProcAddr(headless->instance, "xrConvertTimespecTimeToTimeKHR",
                                   (PFN_xrVoidFunction *)&headless->convert_time);
    return check(headless, result, "the runtime cannot tell the time");
}

/* The floor is at 0 in the stage. A runtime that has none puts the head there. */
static bool create_base(struct headless *headless)
{
    XrReferenceSpaceCreateInfo info = {
        .type = XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
        .referenceSpaceType = XR_REFERENCE_SPACE_TYPE_STAGE,
        .poseInReferenceSpace.orientation.w = 1,
    };
    if (XR_SUCCEEDED(xrCreateReferenceSpace(headless->session, &info, &headless->base)))
        return true;
    info.referenceSpaceType = XR_REFERENCE_SPACE_TYPE_LOCAL;
    return check(headless, xrCreateReferenceSpace(headless->session, &info, &headless->base),
                 "the runtime has no space to track in");
}

static bool attach_actions(struct headless *headless, unsigned flags)
{
    static const char failure[] = "the runtime refuses our actions";
    XrResult result =
        interact_openxr_create(headless->client, headless->instance, flags, &headless->forwarder);
    if (!check(headless, result, failure))
        return false;
    if (!check(headless, interact_openxr_suggest(headless->forwarder, NULL, NULL, 0), failure))
        return false;
    XrActionSet set = interact_openxr_action_set(headless->forwarder);
    XrSessionActionSetsAttachInfo info = {
        .type = XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO,
        .countActionSets = 1,
        .actionSets = &set,
    };
    return check(headless, xrAttachSessionActionSets(headless->session, &info), failure);
}

static bool create_session(struct headless *headless)
{
    XrSystemGetInfo system = {
        .type = XR_TYPE_SYSTEM_GET_INFO,
        .formFactor = XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY,
    };
    XrSessionCreateInfo session = {.type = XR_TYPE_SESSION_CREATE_INFO};
    XrResult result = xrGetSystem(headless->instance, &system, &session.systemId);
    if (!check(headless, result, "the runtime has no headset"))
        return false;
    result = xrCreateSession(headless->instance, &session, &headless->session);
    return check(headless, result, "the runtime refuses a headless session");
}

bool headless_open(struct headless *headless)
{
    unsigned flags = INTERACT_OPENXR_SHARED;
    if (!create_instance(headless, &flags))
        return false;
    if (!create_session(headless))
        return false;
    if (!create_base(headless))
        return false;
    return attach_actions(headless, flags);
}

void headless_close(struct headless *headless)
{
    interact_openxr_destroy(headless->forwarder);
    if (headless->session)
        xrDestroySession(headless->session);
    if (headless->instance)
        xrDestroyInstance(headless->instance);
}

/* Devices are there only while they give input, so that otherwise a game's own are heard. */
static bool follow_state(struct headless *headless, XrSessionState state)
{
    static const char failure[] = "the runtime has ended the session";
    XrSessionBeginInfo begin = {
        .type = XR_TYPE_SESSION_BEGIN_INFO,
        .primaryViewConfigurationType = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO,
    };
    headless->focused = state == XR_SESSION_STATE_FOCUSED;
    if (headless->focused)
        return check(headless,
                     interact_openxr_start(headless->forwarder, headless->session, headless->base),
                     failure);
    interact_openxr_stop(headless->forwarder);
    if (state == XR_SESSION_STATE_READY)
        return check(headless, xrBeginSession(headless->session, &begin), failure);
    if (state == XR_SESSION_STATE_STOPPING)
        return check(headless, xrEndSession(headless->session), failure);
    if (state == XR_SESSION_STATE_LOSS_PENDING || state == XR_SESSION_STATE_EXITING)
        return check(headless, XR_ERROR_SESSION_LOST, failure);
    return true;
}

static const char RUNTIME_GONE[] = "the runtime has gone away";

static bool take_events(struct headless *headless)
{
    for (;;) {
        XrEventDataBuffer event = {.type = XR_TYPE_EVENT_DATA_BUFFER};
        XrResult result = xrPollEvent(headless->instance, &event);
        if (event.type == XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING)
            result = XR_ERROR_INSTANCE_LOST;
        if (!check(headless, result, RUNTIME_GONE))
            return false;
        if (result == XR_EVENT_UNAVAILABLE)
            return true;
        if (event.type != XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED)
            continue;
        if (!follow_state(headless, ((XrEventDataSessionStateChanged *)&event)->state))
            return false;
    }
}

static bool forward_input(struct headless *headless)
{
    XrActiveActionSet set = {interact_openxr_action_set(headless->forwarder), XR_NULL_PATH};
    XrActionsSyncInfo sync = {
        .type = XR_TYPE_ACTIONS_SYNC_INFO,
        .countActiveActionSets = 1,
        .activeActionSets = &set,
    };
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (!check(headless, xrSyncActions(headless->session, &sync), RUNTIME_GONE))
        return false;
    XrTime time;
    if (!check(headless, headless->convert_time(headless->instance, &now, &time), RUNTIME_GONE))
        return false;
    return check(headless, interact_openxr_forward(headless->forwarder, time), RUNTIME_GONE);
}

bool headless_tick(struct headless *headless)
{
    if (!take_events(headless))
        return false;
    if (!headless->focused)
        return true;
    return forward_input(headless);
}
