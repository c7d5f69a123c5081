/* Dead zones and curves over the live stick, the strength of haptics, and calibration. */
#include <math.h>

#include "activity.h"
#include "chooser.h"
#include "chords.h"
#include "classes.h"
#include "devices.h"
#include "drawing.h"
#include "edits.h"
#include "lines.h"
#include "outputs.h"
#include "pages.h"
#include "rumble.h"
#include "scope.h"
#include "setting_rows.h"
#include "sheet.h"

/* A target is a map with "class" and "action", which is "*" for every action of every game. */
static json_t *chosen_target;

static const char *first_axis(const char *class_name)
{
    const json_t *inputs = model_inputs(NULL, class_name);
    FOR_EACH_MEMBER (name, inputs) {
        if (json_object_get(json_object_get(inputs, name), "positive") &&
            text_is(json_object_get(inputs, name), "type", "axis"))
            return name;
    }
    return NULL;
}

static const json_t *bound_input(const json_t *target)
{
    const char *chord = json_string_value(json_array_get(line_chords(target), 0));
    if (!chord)
        return NULL;
    return chord_last_input(member_text(target, "class"), chord);
}

static bool is_analogue(const json_t *target)
{
    const char *type = member_text(bound_input(target), "type");
    return type_width(type) > 0 && strcmp(type, "button") != 0;
}

static bool has_axes_to_tune(const char *class_name)
{
    if (!first_axis(class_name))
        return false;
    return class_has(class_name, "common") ||
           device_can_be_worked(device_of_class(class_name), "axis");
}

static json_t *list_targets(void)
{
    json_t *choices = pack("[]");
    FOR_EACH (values, json_object_get(model_get("game"), "options")) {
        const char *class_name = member_text(values, "class");
        json_t *target =
            pack("{ssss}", "class", class_name, "action", member_text(values, "action"));
        if (text_is(values, "action", "*")) {
            if (has_axes_to_tune(class_name))
                choices_add(choices, format("%s, in every game", class_title(class_name)), NULL,
                            target);
        } else if (json_object_get(values, "response") && is_analogue(target) &&
                   action_is_in_use(member_text(values, "action"))) {
            choices_add(choices,
                        format("%s: %s, in this game", class_title(class_name), line_title(target)),
                        NULL, target);
        }
    }
    return choices;
}

/* Returns the input that the target is bound to; for every action, the one that moved last. */
static const json_t *input_of(const json_t *target)
{
    const char *class_name = member_text(target, "class");
    if (!text_is(target, "action", "*"))
        return bound_input(target);
    const json_t *inputs = model_inputs(device_of_class(class_name), class_name);
    const json_t *last = activity_last_axis(class_name);
    const char *name = first_axis(class_name);
    /* Beside sticks, triggers are passed over: they lack the dead zone that is shown. */
    if (last &&
        (input_is_in_pair(inputs, member_text(last, "input")) || !input_is_in_pair(inputs, name)))
        name = member_text(last, "input");
    if (input_is_in_pair(inputs, name))
        name = format("%.*s", (int)(strlen(name) - strlen("/x")), name);
    return json_object_get(inputs, name);
}

static void show_preview(const json_t *target, const json_t *input)
{
    const char *class_name = member_text(target, "class");
    const json_t *device = device_by_id(member_text(activity_last_axis(class_name), "device"));
    if (!device)
        device = device_of_class(class_name);
    const json_t *live = activity_values(member_text(device, "device"));
    const char *name = member_text(input, "input");
    double x = number_at(live, name);
    double y = 0;
    if (type_width(member_text(input, "type")) == 2) {
        x = number_at(live, format("%s/x", name));
        y = number_at(live, format("%s/y", name));
    }

    view_column(NULL, "preview");
    view_row(NULL, "centre");
    drawing_stick(line_options(target), x, y);
    drawing_curve(line_options(target), hypot(x, y));
    view_end();
    const char *caption = "Plug in a device to try it.";
    if (device)
        caption = format("%s at %.0f%% gives %.0f%%", member_text(input, "description"),
                         100 * fmin(hypot(x, y), 1),
                         100 * response_at(line_options(target), hypot(x, y)));
    view_label(caption, "centre wrap");
    view_end();
}

static const char *option_key(const json_t *target, const json_t *option)
{
    return format("%s.%s", member_text(target, "action"), member_text(option, "name"));
}

static bool has_effect(const json_t *target, const char *option)
{
    return list_has(json_object_get(line_options(target), "effective"), pack("s", option));
}

/* One scale would not suit every action. A pair is inverted by its axes, and an axis as a whole. */
static bool is_offered(const json_t *target, const json_t *option)
{
    const char *name = member_text(option, "name");
    if (!has_effect(target, name) || text_is(option, "group", "Presses"))
        return false;
    if (text_is(target, "action", "*"))
        return text_is(option, "group", "Shape");
    if (has_effect(target, "invert_y"))
        return strcmp(name, "invert") != 0;
    return strcmp(name, "invert_x") != 0;
}

static const json_t *scope_of(const json_t *target, const char *key)
{
    if (text_is(target, "action", "*"))
        return scope_for_common_line(member_text(target, "class"), key);
    return model_scope("game");
}

static void on_option(const json_t *change, const json_t *value)
{
    const char *key = member_text(change, "key");
    edit_line(member_text(change, "title"), flag_at(change, "gradual") ? EDIT_GRADUAL : EDIT_STEP,
              scope_of(change, key), member_text(change, "class"), key, json_string_value(value));
}

static void show_option(const json_t *target, const json_t *option)
{
    const char *label = member_text(option, "label");
    const char *subject = class_title(member_text(target, "class"));
    if (!text_is(target, "action", "*"))
        subject = format("%s (%s)", line_title(target), subject);
    json_t *change =
        pack("{sssssb}", "title", format("%s of %s", label, subject), "key",
             option_key(target, option), "gradual", json_object_get(option, "slider") != NULL);
    view_row(member_text(option, "name"), "line");
    view_label(label, "grow");
    show_row_control(option, label,
                     json_object_get(line_options(target), member_text(option, "name")),
                     CALLBACK(on_option, merged(target, change)));
    view_end();
}

static const json_t *all_options(void)
{
    return json_object_get(model_get("settings"), "options");
}

/* Returns the target's lines in the file of that scope, as lines to be taken away. */
static json_t *tuned_lines(const json_t *target, const json_t *scope)
{
    json_t *lines = pack("[]");
    FOR_EACH (line, json_object_get(model_get("game"), "settings")) {
        if (!text_is(line, "section", member_text(target, "class")) ||
            !line_is_in_scope(line, scope))
            continue;
        FOR_EACH (option, all_options()) {
            const char *key = option_key(target, option);
            if (g_ascii_strcasecmp(member_text(line, "key"), key) == 0 &&
                !text_is(option, "group", "Presses"))
                lines_add(lines, member_text(target, "class"), key, NULL);
        }
    }
    return lines;
}

/* For every action, the lines of the game's own file go first, since they hide the others. */
static const json_t *scope_to_reset(const json_t *target)
{
    if (text_is(target, "action", "*") &&
        json_array_size(tuned_lines(target, model_scope("game"))) == 0)
        return model_scope("common");
    return model_scope("game");
}

static void on_reset(const json_t *target, const json_t *unused)
{
    const json_t *scope = scope_to_reset(target);
    edit_lines("The tuning is reset", EDIT_STEP, scope, tuned_lines(target, scope), NO_CALLBACK);
}

static void on_target(const json_t *unused, const json_t *target)
{
    hold(&chosen_target, target);
}

static void show_shaping(void)
{
    const json_t *targets = list_targets();
    const json_t *target = json_object_get(json_array_get(targets, 0), "value");
    FOR_EACH (choice, targets) {
        if (json_equal(json_object_get(choice, "value"), chosen_target))
            target = chosen_target;
    }
    view_heading("Sticks and triggers",
                 "Move one. The ring is where it is, and the dot is what games get.");
    chooser_show("Tune", targets, target, "game", CALLBACK(on_target, NULL));
    gtk_widget_set_sensitive(control_button("reset", "Reset", NULL, "", CALLBACK(on_reset, target)),
                             json_array_size(tuned_lines(target, scope_to_reset(target))) > 0);
    view_end();

    view_row("shaping", "card");
    if (has_effect(target, "curve"))
        show_preview(target, input_of(target));
    view_column(format("%s %s", member_text(target, "class"), member_text(target, "action")),
                "grow middle options");
    FOR_EACH (option, all_options()) {
        if (is_offered(target, option))
            show_option(target, option);
    }
    view_end();
    view_end();
}

static void on_test(const json_t *data, const json_t *value)
{
    json_t *devices = pack("[]");
    FOR_EACH (device, model_get("devices")) {
        if (device_is_of(device, model_player()))
            json_array_append(devices, (json_t *)device);
    }
    rumble(devices, model_scope("common"));
}

void show_tuning(void)
{
    show_scope();
    show_shaping();
    view_heading("Vibration", NULL);
    control_button("test", "Test", "Test the vibration", "", CALLBACK(on_test, NULL));
    view_end();
    view_column("haptics", "card");
    show_setting("haptics");
    view_end();
    show_calibration();
}
