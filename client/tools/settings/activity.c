#include "activity.h"

#include <math.h>

#include "devices.h"
#include "view.h"

enum {
    AFTERGLOW_MILLISECONDS = 500
};

static const double PUSH = 0.3; /* of an axis; less is drift */

static struct {
    json_t *devices;   /* by id: its "device.add", with "values" */
    json_t *last_axes; /* by class */
    json_t *last_device;
    unsigned afterglow;
} activity;

static gboolean end_afterglow(void *unused)
{
    activity.afterglow = 0;
    view_invalidate();
    return G_SOURCE_REMOVE;
}

/* A passive input, such as a card that lies on its reader, does not count as pressed. */
static bool is_pressed(const char *id, const json_t *values, const char *input)
{
    if (!flag_at(values, input))
        return false;
    const json_t *device = device_by_id(id);
    return device && !flag_at(json_object_get(model_inputs(device, NULL), input), "passive");
}

static void note_values(const json_t *device, const json_t *values)
{
    FOR_EACH_MEMBER (input, values) {
        if (fabs(number_at(values, input)) >= PUSH)
            json_object_set(
                activity.last_axes, member_text(device, "class"),
                pack("{ssss}", "device", member_text(device, "device"), "input", input));
        if (is_pressed(member_text(device, "device"), values, input)) {
            hold(&activity.last_device, json_object_get(device, "device"));
            g_clear_handle_id(&activity.afterglow, g_source_remove);
            activity.afterglow = g_timeout_add(AFTERGLOW_MILLISECONDS, end_afterglow, NULL);
            view_invalidate();
        } else if (json_is_boolean(json_object_get(values, input))) {
            view_invalidate();
        }
    }
    json_object_update(json_object_get(device, "values"), (json_t *)values);
}

void activity_hear(const json_t *line)
{
    if (!activity.devices) {
        activity.devices = json_object();
        activity.last_axes = json_object();
    }
    const char *id = member_text(line, "device");
    if (text_is(line, "call", "device.add"))
        json_object_set(activity.devices, id, merged(line, pack("{s{}}", "values")));
    else if (text_is(line, "call", "device.remove"))
        json_object_del(activity.devices, id);
    else
        note_values(json_object_get(activity.devices, id), json_object_get(line, "values"));
}

void activity_release_all(void)
{
    FOR_EACH_MEMBER (id, activity.devices) {
        json_t *values = (json_t *)activity_values(id);
        FOR_EACH_MEMBER (input, values) {
            if (is_pressed(id, values, input))
                json_object_set_new(values, input, json_false());
        }
    }
}

const json_t *activity_values(const char *device)
{
    return json_object_get(json_object_get(activity.devices, device), "values");
}

const json_t *activity_part_values(const char *device)
{
    json_t *values = pack("{}");
    FOR_EACH_MEMBER (id, activity.devices) {
        if (text_is(json_object_get(activity.devices, id), "part_of", device))
            json_object_update(values, (json_t *)activity_values(id));
    }
    return values;
}

bool activity_is_lit(const char *device)
{
    const json_t *values = activity_values(device);
    if (activity.afterglow && g_strcmp0(device, activity_last_device()) == 0)
        return true;
    FOR_EACH_MEMBER (input, values) {
        if (is_pressed(device, values, input))
            return true;
    }
    return false;
}

const char *activity_last_device(void)
{
    return json_string_value(activity.last_device);
}

const json_t *activity_last_axis(const char *class_name)
{
    return json_object_get(activity.last_axes, class_name);
}
