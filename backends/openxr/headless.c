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
    {XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME, INTERACT_OPENXR_GAZE},
};

enum {
    EXTENSION_COUNT = sizeof extensions / sizeof extensions[0],
    MAX_OFFERED = 512,
};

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
    for (const struct extension *wanted = extensions; wanted < extensions + EXTENSION_COUNT;
         wanted++) {
        uint32_t i = 0;
        while (i < count && strcmp(offered[i].extensionName, wanted->name) != 0)
            i++;
        headless->unfit = i == count && !wanted->flag;
        if (headless->unfit) {
            snprintf(headless->problem, sizeof headless->problem,
                     "the runtime lacks %s, so games have to forward its input", wanted->name);
            return false;
        }
        if (i < count) {
            names[info.enabledExtensionCount++] = wanted->name;
            *out_flags |= wanted->flag;
        }
    }
    return check(headless, xrCreateInstance(&info, &headless->instance),
                 "the runtime is not running") &&
           check(headless,
                 xrGetInstanceProcAddr(headless->instance, "xrConvertTimespecTimeToTimeKHR",
                                       (PFN_xrVoidFunction *)&headless->convert_time),
                 "the runtime cannot tell the time");
}

/* The floor is at 0 in the stage. A runtime that has none puts the head there. */
static bool create_base(struct headless *headless)
{
    XrReferenceSpaceCreateInfo info = {XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
                                       NULL,
                                       XR_REFERENCE_SPACE_TYPE_STAGE,
                                       {.orientation.w = 1}};
    if (XR_SUCCEEDED(xrCreateReferenceSpace(headless->session, &info, &headless->base)))
        return true;
    info.referenceSpaceType = XR_REFERENCE_SPACE_TYPE_LOCAL;
    return check(headless, xrCreateReferenceSpace(headless->session, &info, &headless->base),
                 "the runtime has no space to track in");
}

static bool attach_actions(struct headless *headless, unsigned flags)
{
    static const char failure[] = "the runtime refuses our actions";
    if (!check(headless,
               interact_openxr_create(headless->client, headless->instance, flags,
                                      &headless->forwarder),
               failure) ||
        !check(headless, interact_openxr_suggest(headless->forwarder, NULL, NULL, 0), failure))
        return false;
    XrActionSet set = interact_openxr_action_set(headless->forwarder);
    XrSessionActionSetsAttachInfo info = {XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, NULL, 1, &set};
    return check(headless, xrAttachSessionActionSets(headless->session, &info), failure);
}

bool headless_open(struct headless *headless)
{
    unsigned flags = INTERACT_OPENXR_SHARED;
    XrSystemGetInfo system = {XR_TYPE_SYSTEM_GET_INFO, NULL, XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    XrSessionCreateInfo session = {.type = XR_TYPE_SESSION_CREATE_INFO};
    return create_instance(headless, &flags) &&
           check(headless, xrGetSystem(headless->instance, &system, &session.systemId),
                 "the runtime has no headset") &&
           check(headless, xrCreateSession(headless->instance, &session, &headless->session),
                 "the runtime refuses a headless session") &&
           create_base(headless) && attach_actions(headless, flags);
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
    XrSessionBeginInfo begin = {XR_TYPE_SESSION_BEGIN_INFO, NULL,
                                XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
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
    bool over = state == XR_SESSION_STATE_LOSS_PENDING || state == XR_SESSION_STATE_EXITING;
    return check(headless, over ? XR_ERROR_SESSION_LOST : XR_SUCCESS, failure);
}

bool headless_tick(struct headless *headless)
{
    static const char failure[] = "the runtime has gone away";
    for (;;) {
        XrEventDataBuffer event = {.type = XR_TYPE_EVENT_DATA_BUFFER};
        XrResult result = xrPollEvent(headless->instance, &event);
        if (event.type == XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING)
            result = XR_ERROR_INSTANCE_LOST;
        if (!check(headless, result, failure))
            return false;
        if (result == XR_EVENT_UNAVAILABLE)
            break;
        if (event.type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED &&
            !follow_state(headless, ((XrEventDataSessionStateChanged *)&event)->state))
            return false;
    }
    if (!headless->focused)
        return true;

    XrActiveActionSet set = {interact_openxr_action_set(headless->forwarder), XR_NULL_PATH};
    XrActionsSyncInfo sync = {XR_TYPE_ACTIONS_SYNC_INFO, NULL, 1, &set};
    struct timespec now;
    XrTime time;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return check(headless, xrSyncActions(headless->session, &sync), failure) &&
           check(headless, headless->convert_time(headless->instance, &now, &time), failure) &&
           check(headless, interact_openxr_forward(headless->forwarder, time), failure);
}
