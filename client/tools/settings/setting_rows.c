#include "setting_rows.h"

#include <math.h>

#include "chooser.h"
#include "edits.h"
#include "model.h"
#include "sheet.h"
#include "text_sheet.h"

const json_t *setting_named(const char *name)
{
    return find_by(json_object_get(model_get("settings"), "settings"), "name", name);
}

const json_t *option_named(const char *name)
{
    return find_by(json_object_get(model_get("settings"), "options"), "name", name);
}

/* A value that was typed into a file may lie outside the slider's usual range. */
static struct scale scale_of(const json_t *row, double value)
{
    const json_t *slider = json_object_get(row, "slider");
    const char *unit = member_text(row, "unit");
    struct scale scale = {
        .lowest = fmin(json_number_value(json_array_get(slider, 0)), value),
        .highest = fmax(json_number_value(json_array_get(slider, 1)), value),
        .step = number_at(row, "step"),
        .factor = 1,
        .unit = unit,
    };
    if (strcmp(unit, "%") == 0)
        scale.factor = 100;
    if (g_ascii_isalpha(*unit))
        scale.unit = format(" %s", unit);
    if (strcmp(unit, "s") == 0 && scale.highest < 1) {
        scale.factor = 1000;
        scale.unit = " ms";
    }
    return scale;
}

/* "low_gravity" is shown as "Low gravity". */
static const char *choice_label(const char *choice)
{
    return g_strdelimit((char *)format("%c%s", g_ascii_toupper(*choice), choice + 1), "_", ' ');
}

static void show_chooser(const json_t *row, const char *name, const json_t *value,
                         struct callback on_change)
{
    json_t *choices = pack("[]");
    FOR_EACH (choice, json_object_get(row, "choices"))
        choices_add(choices, choice_label(json_string_value(choice)), NULL, choice);
    chooser_show(name, choices, value, "value", on_change);
}

void show_row_control(const json_t *row, const char *name, const json_t *value,
                      struct callback on_change)
{
    if (json_object_get(row, "slider")) {
        struct scale scale = scale_of(row, json_number_value(value));
        control_slider(name, &scale, json_number_value(value), on_change);
    } else if (json_object_get(row, "choices")) {
        show_chooser(row, name, value, on_change);
    } else {
        control_switch(name, json_is_true(value) || json_number_value(value) != 0, on_change);
    }
}

const json_t *setting_scope(const json_t *setting)
{
    bool is_of_game = json_object_get(setting, "app") || flag_at(setting, "permission");
    bool is_default_of_game = json_object_get(setting, "file") && !flag_at(setting, "custom");
    if (is_of_game || is_default_of_game || line_is_in_scope(setting, model_scope("game")))
        return model_scope("game");
    return model_scope("common");
}

static void save(const json_t *setting, const json_t *value, struct callback then)
{
    json_t *lines = pack("[]");
    lines_add(lines, "settings", member_text(setting, "name"), json_string_value(value));
    edit_lines(member_text(setting, "label"),
               json_object_get(setting, "slider") ? EDIT_GRADUAL : EDIT_STEP,
               setting_scope(setting), lines, then);
}

static void on_value(const json_t *setting, const json_t *value)
{
    save(setting, value, NO_CALLBACK);
}

static void on_text_saved(const json_t *data, const json_t *result)
{
    sheet_close();
}

static void on_text(const json_t *setting, const json_t *text)
{
    save(setting, text, CALLBACK(on_text_saved, NULL));
}

static void ask_for_text(const json_t *setting, const json_t *unused)
{
    struct text_question question = {
        .title = member_text(setting, "label"),
        .detail = member_text(setting, "help"),
        .field = "Value",
        .text = member_text(setting, "value"),
        .button = "Save",
    };
    if (text_is(setting, "type", "color"))
        question.detail = "Six digits, as in ff8800.";
    text_sheet_open(question, CALLBACK(on_text, setting));
}

static bool takes_text(const json_t *setting)
{
    return !json_object_get(setting, "slider") && !json_object_get(setting, "choices") &&
           !text_is(setting, "type", "boolean");
}

/* Leaves the line open for more controls. */
static void begin_setting(const json_t *setting)
{
    const char *label = member_text(setting, "label");
    const char *help = member_text(setting, "help");
    bool is_for_game = json_object_get(setting_scope(setting), "app");
    const char *detail = is_for_game ? "In this game." : "In every game.";
    if (*help)
        detail = format("%s %s", help, detail);
    view_row(member_text(setting, "name"), "line");
    view_caption(label, detail);
    if (!takes_text(setting)) {
        show_row_control(setting, label, json_object_get(setting, "value"),
                         CALLBACK(on_value, setting));
        return;
    }
    const char *text = nonempty_or(member_text(setting, "value"), "None");
    control_button("text", text, format("%s: %s", label, text), "value",
                   CALLBACK(ask_for_text, setting));
}

void show_setting(const char *name)
{
    begin_setting(setting_named(name));
    view_end();
}

/* Returns the scope of the profile's file that gives the setting its value; else NULL. */
static const json_t *scope_of_line(const json_t *setting)
{
    if (line_is_in_scope(setting, model_scope("game")))
        return model_scope("game");
    if (line_is_in_scope(setting, model_scope("common")))
        return model_scope("common");
    return NULL;
}

static void on_reset(const json_t *setting, const json_t *unused)
{
    edit_line(format("%s is reset", member_text(setting, "label")), EDIT_STEP,
              scope_of_line(setting), "settings", member_text(setting, "name"), NULL);
}

static struct callback reset_of(const json_t *setting)
{
    if (!scope_of_line(setting))
        return NO_CALLBACK;
    return CALLBACK(on_reset, setting);
}

void show_setting_with_reset(const json_t *setting)
{
    begin_setting(setting);
    struct callback reset = reset_of(setting);
    const char *name = format("Reset %s", member_text(setting, "label"));
    GtkWidget *button = control_button("reset", "Reset", name, "flat", reset);
    gtk_widget_set_sensitive(button, reset.run != NULL);
    /* A slider takes left and right for itself, so a pad cannot get past it to the button. */
    control_set_clear(gtk_widget_get_parent(button), reset);
    view_end();
}

void show_brief_setting(const char *name)
{
    const json_t *setting = setting_named(name);
    const char *label = member_text(setting, "label");
    struct callback reset = reset_of(setting);
    control_set_clear(view_row(name, "line"), reset);
    view_label(label, "grow");
    show_row_control(setting, label, json_object_get(setting, "value"),
                     CALLBACK(on_value, setting));
    view_end();
}
