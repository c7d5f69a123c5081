/*
 * The forwarder reads controllers, poses and hands from a game's OpenXR session, and reports them
 * to the service as up to four devices. This header has what the library's files share.
 */
#pragma once

#include <time.h>

#include "data_source.h"
#include "interact_openxr.h"

enum {
    SIDES = 2,
    PROFILE_COUNT = 5,
};

/* The first rows of the table of inputs; all after them are components of a controller. */
enum {
    ROW_AIM,
    ROW_GRIP,
    ROW_HAPTIC,
    FIRST_COMPONENT,
    ROW_SQUEEZE = FIRST_COMPONENT,
    ROW_COUNT = 29,
};

enum device {
    DEVICE_CONTROLLERS,
    DEVICE_POSES,
    DEVICE_HANDS,
    DEVICE_GAZE, /* by itself, so that a game which has none still gets the backend's */
    DEVICE_COUNT,
};

/* The head's and the gaze's follow those of the hands. */
enum {
    SPACE_HEAD = SIDES * 2,
    SPACE_GAZE,
    SPACE_COUNT,
};

struct input_row {
    const char *name;
    XrActionType type; /* BOOLEAN for what is a button to Interact, whatever the action's is */
    const char *sources[PROFILE_COUNT];
};

extern const struct input_row input_rows[ROW_COUNT];
extern const char *const side_names[SIDES];
extern const char *const space_names[SPACE_COUNT];

/* The function of XR_KHR_convert_timespec_time, whose own header needs those of the platform. */
typedef XrResult time_converter(XrInstance instance, XrTime time, struct timespec *out_time);

struct input {
    XrAction action;
    XrActionType type;
    bool is_games;
    XrVector2f sent[SIDES];
};

struct interact_openxr {
    interact_client *client;
    XrInstance instance;
    unsigned flags;
    XrActionSet set;
    XrPath hands[SIDES];
    struct input inputs[ROW_COUNT];
    XrAction gaze;

    XrSession session;      /* XR_NULL_HANDLE unless it has started, as is all that follows */
    const char *told_focus; /* the state that the service was last given, or NULL */
    XrSpace base;
    XrSpace spaces[SPACE_COUNT];
    bool spaces_tracked[SPACE_COUNT];
    time_converter *convert_time; /* NULL unless the instance has that extension */
    XrHandTrackerEXT trackers[SIDES];
    bool hands_tracked[SIDES];
    const char *sent_sources[SIDES];
    PFN_xrLocateHandJointsEXT locate_joints;
    PFN_xrDestroyHandTrackerEXT destroy_tracker;
    struct vibration {
        float amplitude;
        float frequency;
        XrTime renewed; /* 0 until the frame after it has begun */
    } vibrations[SIDES];
};

/* actions.c: creates the action set, with an action for each row. */
XrResult actions_create(interact_openxr *forwarder);

/* devices.c: the service's id for each device, and the calls that add and remove them all. */
const char *device_id(const interact_openxr *forwarder, enum device device);
void devices_add(const interact_openxr *forwarder);
void devices_remove(const interact_openxr *forwarder);

/* focus.c: tells the service whether the session has the headset's focus, or that it has ended. */
void focus_forward(interact_openxr *forwarder);
void focus_withdraw(interact_openxr *forwarder);

/* haptics.c */
void haptics_take_output(interact_openxr *forwarder, const interact_data *event);
void haptics_renew(interact_openxr *forwarder, XrTime time);
void haptics_stop(interact_openxr *forwarder);

/* report.c: forgets what the daemon has been told. */
void report_forget(interact_openxr *forwarder);
