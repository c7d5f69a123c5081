/* Measures how far a device's axes go, and saves that as their ranges. */
#include "devices.h"
#include "drawing.h"
#include "edits.h"
#include "pages.h"
#include "pictures.h"
#include "sheet.h"
#include "status.h"
#include "travel.h"

/* A session of its own hears the axes as they are without any calibration. */
static struct {
    struct link *link;
    json_t *travels;
    json_t *positions;
    bool listening;
} measuring;

static void on_event(const json_t *device, const json_t *event)
{
    if (!text_is(event, "event", "record") ||
        !text_is(event, "device", member_text(device, "device")))
        return;
    if (text_is(event, "call", "device.remove")) {
        status_complain(format("%s has gone, so nothing has changed.", device_name(device)));
        sheet_close();
        return;
    }
    const json_t *values = json_object_get(event, "values");
    FOR_EACH_MEMBER (input, values) {
        if (text_is(json_object_get(model_inputs(device, NULL), input), "type", "axis")) {
            travels_note(measuring.travels, input, number_at(values, input));
            json_object_set(measuring.positions, input, json_object_get(values, input));
        }
    }
    view_invalidate();
}

static void on_listening(const json_t *unused, const json_t *reply)
{
    if (reply_problem(reply)) {
        status_complain(reply_problem(reply));
        sheet_close();
        return;
    }
    measuring.listening = true;
    view_invalidate();
}

static void on_close(const json_t *data, const json_t *value)
{
    link_close(&measuring.link);
}

static json_t *measured_ranges(void)
{
    return pack("o", travels_to_ranges(measuring.travels));
}

static void on_save(const json_t *device, const json_t *unused)
{
    if (json_object_size(measured_ranges()) == 0) {
        status_complain("No axis has moved far enough yet.");
        return;
    }
    edit_device(format("Calibration of %s", device_name(device)), device, measured_ranges());
    sheet_close();
}

static void show_measuring(const json_t *device, const json_t *unused)
{
    if (measuring.listening)
        view_label("Starting from rest, with throttles at idle, move each stick, "
                   "pedal and lever all the way and back.",
                   "centre wrap");
    else
        view_label("One moment…", "centre wrap");
    const json_t *ranges = measured_ranges();
    view_column(NULL, "meters");
    FOR_EACH_MEMBER (input, measuring.travels) {
        const char *name =
            member_text(json_object_get(model_inputs(device, NULL), input), "description");
        bool measured = json_object_get(ranges, format("%s.range", input));
        view_row(input, "meter");
        view_label(name, "meter-name wrap");
        drawing_meter(number_at(measuring.positions, input), true,
                      json_object_get(measuring.travels, input));
        if (measured)
            view_name(view_label("Measured", "tag good middle centre verdict"),
                      format("%s: measured", name));
        else
            view_name(view_label("Move it", "tag middle centre verdict"),
                      format("%s: move it", name));
        view_end();
    }
    view_end();
    view_row(NULL, "even actions");
    control_button("save", "Save", NULL, "suggested-action", CALLBACK(on_save, device));
    sheet_cancel_button();
    view_end();
}

static void on_calibrate(const json_t *device, const json_t *unused)
{
    hold(&measuring.travels, pack("{}"));
    hold(&measuring.positions, pack("{}"));
    measuring.listening = false;
    sheet_open((struct sheet){.title = format("Calibrate %s", device_name(device)),
                              .show = CALLBACK(show_measuring, device),
                              .on_close = CALLBACK(on_close, NULL)});
    measuring.link = link_open(CALLBACK(on_event, device), NULL);
    link_open_session(measuring.link, NULL, "manual");
    link_call(measuring.link, "device.record", NULL, CALLBACK(on_listening, NULL));
}

/* Returns the settings that would take the device's ranges away. */
static json_t *without_ranges(const json_t *device)
{
    json_t *settings = pack("{}");
    FOR_EACH_MEMBER (key, json_object_get(device, "settings")) {
        if (g_str_has_suffix(key, ".range"))
            json_object_set(settings, key, json_null());
    }
    return settings;
}

static void on_forget(const json_t *device, const json_t *unused)
{
    edit_device(format("%s is no longer calibrated", device_name(device)), device,
                without_ranges(device));
}

static void show_device(const json_t *device)
{
    const char *name = device_name(device);
    size_t count = json_object_size(without_ranges(device));
    view_row(member_text(device, "device"), "line");
    picture_class(member_text(device, "class"), "middle");
    if (count == 0)
        view_caption(name, "Not calibrated");
    else if (count == 1)
        view_caption(name, "1 axis is calibrated");
    else
        view_caption(name, format("%zu axes are calibrated", count));
    if (count)
        control_button("forget", "Forget", format("Forget the calibration of %s", name), "",
                       CALLBACK(on_forget, device));
    control_button("calibrate", "Calibrate", format("Calibrate %s", name), "",
                   CALLBACK(on_calibrate, device));
    view_end();
}

void show_calibration(void)
{
    view_heading("Calibration",
                 "For a stick that is off centre or falls short, and for pedals and throttles.");
    view_end();
    view_column("calibration", "card");
    bool any = false;
    FOR_EACH (device, model_get("devices")) {
        if (device_can_be_worked(device, "axis")) {
            show_device(device);
            any = true;
        }
    }
    if (!any)
        view_label("No device with axes is plugged in.", "line detail grow");
    view_end();
}
