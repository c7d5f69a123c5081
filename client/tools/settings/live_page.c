/* Every input of one device, as it moves. */
#include "activity.h"
#include "chooser.h"
#include "classes.h"
#include "devices.h"
#include "drawing.h"
#include "pages.h"
#include "pictures.h"
#include "sheet.h"

enum {
    LAMPS_IN_A_ROW = 6,
    MOST_LAMPS = 64, /* a device with more buttons shows those that have been pressed */
};

static json_t *chosen_id;
static bool testing;

bool live_view_is_testing(void)
{
    return testing;
}

void live_view_stop_testing(void)
{
    testing = false;
    view_invalidate();
}

static void on_testing(const json_t *unused, const json_t *on)
{
    testing = strcmp(json_string_value(on), "yes") == 0;
}

static void on_device(const json_t *unused, const json_t *id)
{
    hold(&chosen_id, id);
}

/*
 * Every desk has a keyboard, a mouse and its cursor, so any other device is likelier to be meant.
 */
static const json_t *likeliest_device(void)
{
    const json_t *pad = device_of_class(CLASS_GAMEPAD);
    if (pad)
        return pad;
    FOR_EACH (device, model_get("devices")) {
        if (!class_has(member_text(device, "class"), "window") &&
            !text_is(device, "backend", "x11"))
            return device;
    }
    return json_array_get(model_get("devices"), 0);
}

static const json_t *chosen_device(void)
{
    const json_t *device = device_by_id(json_string_value(chosen_id));
    if (device)
        return device;
    return likeliest_device();
}

static const char *describe_value(const json_t *value)
{
    if (json_is_string(value))
        return json_string_value(value);
    if (json_is_boolean(value))
        return json_is_true(value) ? "on" : "off";
    if (json_is_integer(value))
        return format("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    if (json_is_real(value))
        return format("%.2f", json_real_value(value));
    json_t *numbers = pack("[]");
    FOR_EACH (number, value)
        json_array_append(numbers, pack("s", describe_value(number)));
    if (json_array_size(numbers) == 0)
        return "–";
    return join(numbers, "  ");
}

static const char *title_of_part(const char *name)
{
    if (g_str_has_suffix(name, "/level"))
        return "Battery";
    return g_str_has_suffix(name, "/charging") ? "Charging" : name;
}

static void show_reading(const char *key, const char *name, const json_t *input,
                         const json_t *value)
{
    view_row(key, "meter");
    view_label(name, "meter-name wrap");
    const char *text = describe_value(value);
    const char *style = "reading grow";
    if (text_is(input, "type", "axis")) {
        double position = json_number_value(value);
        drawing_meter(position, json_object_get(input, "positive") || position < 0, NULL);
        text = format("%.2f", position);
        style = "reading";
    }
    view_name(view_label(text, style), format("%s: %s", name, text));
    view_end();
}

static void show_readings(const json_t *device)
{
    const json_t *inputs = model_inputs(device, NULL);
    const json_t *values = activity_values(member_text(device, "device"));
    FOR_EACH_MEMBER (name, inputs) {
        const json_t *input = json_object_get(inputs, name);
        if (flag_at(input, "present") && !text_is(input, "type", "button") &&
            type_width(member_text(input, "type")) != 2)
            show_reading(name, member_text(input, "description"), input,
                         json_object_get(values, name));
    }
    const json_t *parts = activity_part_values(member_text(device, "device"));
    FOR_EACH_MEMBER (name, parts)
        show_reading(name, title_of_part(name), NULL, json_object_get(parts, name));
}

static json_t *buttons_to_show(const json_t *inputs, const json_t *values)
{
    json_t *all = pack("[]");
    json_t *used = pack("[]");
    FOR_EACH_MEMBER (name, inputs) {
        json_t *input = json_object_get(inputs, name);
        if (!flag_at(input, "present") || !text_is(input, "type", "button"))
            continue;
        json_array_append(all, input);
        if (json_object_get(values, name))
            json_array_append(used, input);
    }
    if (json_array_size(all) > MOST_LAMPS)
        return used;
    return all;
}

/* A NULL input fills the rest of a row. */
static void show_lamp(const json_t *input, const json_t *values)
{
    const char *name = member_text(input, "description");
    if (!input)
        view_name(view_label("", ""), "");
    else if (flag_at(values, member_text(input, "input")))
        view_name(view_label(name, "lamp lit centre grow"), format("%s: pressed", name));
    else
        view_name(view_label(name, "lamp centre grow"), format("%s: released", name));
}

static void show_lamps(const json_t *device, const char *style)
{
    const json_t *values = activity_values(member_text(device, "device"));
    const json_t *buttons = buttons_to_show(model_inputs(device, NULL), values);
    view_column(NULL, style);
    for (size_t first = 0; first < json_array_size(buttons); first += LAMPS_IN_A_ROW) {
        view_row(NULL, "even");
        for (size_t i = first; i < first + LAMPS_IN_A_ROW; i++)
            show_lamp(json_array_get(buttons, i), values);
        view_end();
    }
    if (json_array_size(buttons) == 0 && device_can_be_worked(device, "button"))
        view_label("Its buttons show here when you press them.", "detail centre wrap");
    view_end();
}

static void show_choice(const json_t *device)
{
    json_t *choices = pack("[]");
    FOR_EACH (other, model_get("devices")) {
        int player = integer_at(other, "player");
        const char *detail = NULL;
        if (player)
            detail = format("Player %d", player);
        choices_add(choices, device_name(other), detail, json_object_get(other, "device"));
    }
    view_row(NULL, "scope");
    chooser_show("Device", choices, json_object_get(device, "device"), "game",
                 CALLBACK(on_device, NULL));
    view_label(format("%s · %s · %s", class_title(member_text(device, "class")),
                      member_text(device, "backend"), member_text(device, "device")),
               "detail grow");
    if (text_is(device, "class", CLASS_GAMEPAD)) {
        view_label("Test every button", "");
        control_switch("Test every button", testing, CALLBACK(on_testing, NULL));
    }
    view_end();
}

void show_live_view(void)
{
    const json_t *device = chosen_device();
    bool is_pad = text_is(device, "class", CLASS_GAMEPAD);
    if (!is_pad)
        testing = false;
    if (!device) {
        view_column(NULL, "empty");
        picture_icon("pad", "huge centre");
        view_label("No device is plugged in", "big centre wrap");
        view_label("If one is, \"interactctl doctor\" in a terminal says why it cannot be read.",
                   "centre wrap");
        view_end();
        return;
    }
    show_choice(device);
    view_row(member_text(device, "device"), "card live");
    if (is_pad)
        picture_pad(activity_values(member_text(device, "device")));
    else
        picture_class(member_text(device, "class"), "huge middle");
    view_column(NULL, "grow middle meters");
    show_readings(device);
    if (!is_pad)
        show_lamps(device, "lamps");
    view_end();
    view_end();
    if (is_pad)
        show_lamps(device, "card lamps");
}
