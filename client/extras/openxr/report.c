/* Reads a frame's input from the runtime, and sends what has changed. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "forwarder.h"
#include "joint_names.h"

_Static_assert(JOINT_COUNT == XR_HAND_JOINT_COUNT_EXT, "every joint of OpenXR has a name");

/* Seconds for which the poll after a frame's reports may wait: half of a frame at 120 Hz. */
static const double LONGEST_WAIT = 0.004;

/* Where a level that stands for a button presses, and where it lets go. */
static const float PRESS = 0.6F;
static const float RELEASE = 0.45F;

static const XrSpaceLocationFlags VALID =
    XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_VALID_BIT;

struct report {
    interact_data *parameters;
    interact_data *values;
};

static struct report begin_report(const interact_openxr *forwarder, enum device device)
{
    struct report report = {.parameters = interact_data_create()};
    interact_data_add_text(report.parameters, "device", device_id(forwarder, device));
    report.values = interact_data_add_map(report.parameters, "values");
    return report;
}

static void end_report(interact_openxr *forwarder, struct report report)
{
    if (interact_data_count(report.values) > 0 &&
        !interact_notify(forwarder->client, "device.set", report.parameters))
        report_forget(forwarder);
    interact_data_destroy(report.parameters);
}

struct name {
    char text[64];
};

static struct name name_on(int side, const char *input)
{
    struct name name;
    snprintf(name.text, sizeof name.text, "%s/%s", side_names[side], input);
    return name;
}

/* The daemon refuses a whole report for one number that is out of range. */
static float within(float number, float lowest)
{
    if (isnan(number))
        return 0;
    return fminf(fmaxf(number, lowest), 1);
}

struct reading {
    XrVector2f value; /* 0 unless the action is active */
    bool is_active;
};

static XrResult read_action(const interact_openxr *forwarder, const struct input *input, int side,
                            struct reading *out_reading)
{
    XrActionStateGetInfo info = {
        .type = XR_TYPE_ACTION_STATE_GET_INFO,
        .action = input->action,
        .subactionPath = forwarder->hands[side],
    };
    XrActionStateBoolean button = {.type = XR_TYPE_ACTION_STATE_BOOLEAN};
    XrActionStateFloat axis = {.type = XR_TYPE_ACTION_STATE_FLOAT};
    XrActionStateVector2f pair = {.type = XR_TYPE_ACTION_STATE_VECTOR2F};
    XrResult result;
    if (input->type == XR_ACTION_TYPE_BOOLEAN_INPUT)
        result = xrGetActionStateBoolean(forwarder->session, &info, &button);
    else if (input->type == XR_ACTION_TYPE_FLOAT_INPUT)
        result = xrGetActionStateFloat(forwarder->session, &info, &axis);
    else
        result = xrGetActionStateVector2f(forwarder->session, &info, &pair);

    /* Only one of the three has been read, and the others are 0. */
    out_reading->is_active = button.isActive || axis.isActive || pair.isActive;
    out_reading->value = (XrVector2f){
        (float)button.currentState + within(axis.currentState, 0) + within(pair.currentState.x, -1),
        within(pair.currentState.y, -1),
    };
    return result;
}

static XrResult report_component(interact_openxr *forwarder, size_t row, int side,
                                 interact_data *values)
{
    XrVector2f *sent = &forwarder->inputs[row].sent[side];
    XrActionType type = input_rows[row].type;
    struct reading reading;
    XrResult result = read_action(forwarder, &forwarder->inputs[row], side, &reading);
    XrVector2f value = reading.value;
    if (type == XR_ACTION_TYPE_BOOLEAN_INPUT) {
        float threshold = sent->x != 0 ? RELEASE : PRESS;
        value.x = (float)(value.x >= threshold);
    }
    if (value.x == sent->x && value.y == sent->y)
        return result;
    *sent = value;
    struct name name = name_on(side, input_rows[row].name);
    if (type == XR_ACTION_TYPE_BOOLEAN_INPUT) {
        interact_data_add_bool(values, name.text, value.x != 0);
    } else if (type == XR_ACTION_TYPE_FLOAT_INPUT) {
        interact_data_add_number(values, name.text, value.x);
    } else {
        interact_data *pair = interact_data_add_list(values, name.text);
        interact_data_add_number(pair, NULL, value.x);
        interact_data_add_number(pair, NULL, value.y);
    }
    return result;
}

struct numbers {
    float at[7];
};

static struct numbers numbers_of(XrPosef pose)
{
    return (struct numbers){{pose.position.x, pose.position.y, pose.position.z, pose.orientation.x,
                             pose.orientation.y, pose.orientation.z, pose.orientation.w}};
}

static bool is_tracked(XrPosef pose)
{
    struct numbers numbers = numbers_of(pose);
    for (size_t i = 0; i < 7; i++) {
        if (!(fabsf(numbers.at[i]) < 1e6F))
            return false;
    }
    XrQuaternionf rotation = pose.orientation;
    return rotation.x != 0 || rotation.y != 0 || rotation.z != 0 || rotation.w != 0;
}

static void add_pose(interact_data *values, const char *name, XrPosef pose)
{
    if (!is_tracked(pose)) {
        interact_data_add_null(values, name);
        return;
    }
    interact_data *list = interact_data_add_list(values, name);
    for (size_t i = 0; i < 7; i++)
        interact_data_add_number(list, NULL, numbers_of(pose).at[i]);
}

static struct name name_under(size_t space, const char *input)
{
    struct name name;
    snprintf(name.text, sizeof name.text, "%s/%s", space_names[space], input);
    return name;
}

/* For zeros, the daemon works the velocity out itself. */
static void add_velocity(interact_data *values, struct name name, XrVector3f velocity,
                         bool is_valid)
{
    const float numbers[] = {velocity.x, velocity.y, velocity.z};
    is_valid &= fabsf(numbers[0]) + fabsf(numbers[1]) + fabsf(numbers[2]) < 1e6F;
    interact_data *list = interact_data_add_list(values, name.text);
    for (size_t i = 0; i < 3; i++)
        interact_data_add_number(list, NULL, is_valid ? numbers[i] : 0);
}

/* Returns nanoseconds of CLOCK_MONOTONIC, or 0 if the runtime cannot tell. */
static int64_t system_time(const interact_openxr *forwarder, XrTime time)
{
    struct timespec converted;
    if (!forwarder->convert_time ||
        XR_FAILED(forwarder->convert_time(forwarder->instance, time, &converted)))
        return 0;
    return (int64_t)converted.tv_sec * 1000000000 + converted.tv_nsec;
}

static XrResult report_space(interact_openxr *forwarder, size_t space, XrTime time,
                             interact_data *values)
{
    XrSpaceVelocity velocity = {.type = XR_TYPE_SPACE_VELOCITY};
    XrSpaceLocation location = {.type = XR_TYPE_SPACE_LOCATION, .next = &velocity};
    XrResult result = xrLocateSpace(forwarder->spaces[space], forwarder->base, time, &location);
    bool tracked = (location.locationFlags & VALID) == VALID && is_tracked(location.pose);
    if (!tracked && !forwarder->spaces_tracked[space])
        return result;
    forwarder->spaces_tracked[space] = tracked;
    int64_t nanoseconds = 0;
    if (tracked) {
        nanoseconds = system_time(forwarder, time);
    } else {
        location.pose = (XrPosef){0};
        velocity.velocityFlags = 0;
    }
    add_pose(values, space_names[space], location.pose);
    interact_data_add_integer(values, name_under(space, "time").text, nanoseconds);
    add_velocity(values, name_under(space, "velocity"), velocity.linearVelocity,
                 velocity.velocityFlags & XR_SPACE_VELOCITY_LINEAR_VALID_BIT);
    add_velocity(values, name_under(space, "angular_velocity"), velocity.angularVelocity,
                 velocity.velocityFlags & XR_SPACE_VELOCITY_ANGULAR_VALID_BIT);
    return result;
}

/*
 * Where the runtime does not say, a squeeze in that hand tells of a controller. An aim would not,
 * since runtimes pass a bare hand off as the simple controller, which has no squeeze.
 */
static bool is_from_controller(const interact_openxr *forwarder, int side,
                               const XrHandTrackingDataSourceStateEXT *source)
{
    if (source->isActive)
        return source->dataSource == XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT;
    struct reading squeeze;
    read_action(forwarder, &forwarder->inputs[ROW_SQUEEZE], side, &squeeze);
    return squeeze.is_active;
}

static void report_source(interact_openxr *forwarder, int side, bool from_controller,
                          interact_data *values)
{
    static const char *const sources[] = {"hand", "controller"};
    const char *source = sources[from_controller];
    if (source != forwarder->sent_sources[side])
        interact_data_add_text(values, name_on(side, "source").text, source);
    forwarder->sent_sources[side] = source;
}

/*
 * A tracked hand is sent even when still, since the daemon's smoothing moves on with each report.
 */
static XrResult report_hand(interact_openxr *forwarder, int side, XrTime time,
                            interact_data *values)
{
    XrHandJointLocationEXT joints[XR_HAND_JOINT_COUNT_EXT] = {0};
    XrHandJointsLocateInfoEXT info = {
        .type = XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT,
        .baseSpace = forwarder->base,
        .time = time,
    };
    XrHandJointLocationsEXT hand = {
        .type = XR_TYPE_HAND_JOINT_LOCATIONS_EXT,
        .jointCount = XR_HAND_JOINT_COUNT_EXT,
        .jointLocations = joints,
    };
    XrHandTrackingDataSourceStateEXT source = {.type = XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT};
    if (forwarder->flags & INTERACT_OPENXR_HAND_SOURCE)
        hand.next = &source;
    XrResult result = forwarder->locate_joints(forwarder->trackers[side], &info, &hand);
    bool tracked = XR_SUCCEEDED(result) && hand.isActive;
    if (!tracked && !forwarder->hands_tracked[side])
        return result;
    for (size_t i = 0; i < XR_HAND_JOINT_COUNT_EXT; i++) {
        XrPosef pose = {0};
        if (tracked && (joints[i].locationFlags & VALID) == VALID)
            pose = joints[i].pose;
        add_pose(values, name_on(side, joint_names[i]).text, pose);
    }
    int64_t nanoseconds = 0;
    if (tracked) {
        nanoseconds = system_time(forwarder, time);
        report_source(forwarder, side, is_from_controller(forwarder, side, &source), values);
    }
    interact_data_add_integer(values, name_on(side, "time").text, nanoseconds);
    forwarder->hands_tracked[side] = tracked;
    return result;
}

static XrResult first_failure(XrResult earlier, XrResult later)
{
    if (XR_FAILED(earlier))
        return earlier;
    return later;
}

/* Poses go first, so that a press acts where the hand is now. */
XrResult interact_openxr_forward(interact_openxr *forwarder, XrTime time)
{
    XrResult result = XR_SUCCESS;
    if (!forwarder->session)
        return result;
    focus_forward(forwarder);
    struct report report = begin_report(forwarder, DEVICE_POSES);
    for (size_t space = 0; space < SPACE_GAZE; space++)
        result = first_failure(result, report_space(forwarder, space, time, report.values));
    end_report(forwarder, report);

    if (forwarder->gaze) {
        report = begin_report(forwarder, DEVICE_GAZE);
        result = first_failure(result, report_space(forwarder, SPACE_GAZE, time, report.values));
        end_report(forwarder, report);
    }

    report = begin_report(forwarder, DEVICE_HANDS);
    for (int side = 0; side < SIDES; side++) {
        if (forwarder->trackers[side])
            result = first_failure(result, report_hand(forwarder, side, time, report.values));
    }
    end_report(forwarder, report);

    report = begin_report(forwarder, DEVICE_CONTROLLERS);
    for (size_t row = FIRST_COMPONENT; row < ROW_COUNT; row++) {
        for (int side = 0; side < SIDES; side++)
            result = first_failure(result, report_component(forwarder, row, side, report.values));
    }
    end_report(forwarder, report);
    interact_await_reports(forwarder->client, LONGEST_WAIT);
    haptics_renew(forwarder, time);
    return result;
}

/* Nothing is equal to NAN, so the next frame sends everything. */
void report_forget(interact_openxr *forwarder)
{
    for (int side = 0; side < SIDES; side++) {
        for (size_t row = FIRST_COMPONENT; row < ROW_COUNT; row++)
            forwarder->inputs[row].sent[side].y = NAN;
        forwarder->hands_tracked[side] = true;
        forwarder->sent_sources[side] = NULL;
    }
    for (size_t space = 0; space < SPACE_COUNT; space++)
        forwarder->spaces_tracked[space] = true;
}
