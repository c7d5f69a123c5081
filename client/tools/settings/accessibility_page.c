/*
 * The Accessibility page: remaps and timing for every game, and toggles, turbo and pads in the
 * background for the chosen game.
 */
#include "chooser.h"
#include "chords.h"
#include "edits.h"
#include "lines.h"
#include "model.h"
#include "outputs.h"
#include "pages.h"
#include "scope.h"
#include "setting_rows.h"
#include "sheet.h"

/* Returns the highest value that the option has in any class. */
static double option_of(const char *action, const char *option)
{
    double value = 0;
    FOR_EACH (options, json_object_get(model_get("game"), "options")) {
        if (text_is(options, "action", action))
            value = MAX(value, number_at(options, option));
    }
    return value;
}

/* A line under a class in the same file would override the new one, so it is removed. */
static void on_option(const json_t *option, const json_t *value)
{
    const char *key = member_text(option, "key");
    const json_t *scope = model_scope("game");
    json_t *lines = pack("[]");
    lines_add(lines, "settings", key, json_string_value(value));
    FOR_EACH (line, json_object_get(model_get("game"), "settings")) {
        if (g_ascii_strcasecmp(member_text(line, "key"), key) == 0 &&
            !text_is(line, "section", "settings") && line_is_in_scope(line, scope))
            lines_add(lines, member_text(line, "section"), key, NULL);
    }
    edit_lines(member_text(option, "title"), EDIT_STEP, scope, lines, NO_CALLBACK);
}

static struct callback option_callback(const json_t *action, const char *option, const char *title)
{
    return CALLBACK(on_option, pack("{ssss++}", "title", title, "key", member_text(action, "name"),
                                    ".", option));
}

/* A slider would keep left and right to itself, and so cut the switch off from the arrows. */
static void show_turbo(const json_t *action, const char *title)
{
    static const int rates[] = {2, 4, 6, 8, 10, 12, 15, 20, 30};
    json_t *choices = pack("[]");
    choices_add(choices, "Off", NULL, pack("s", "0"));
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++)
        choices_add(choices, format("%d a second", rates[i]), NULL,
                    pack("s", format("%d", rates[i])));
    chooser_show(title, choices,
                 pack("s", format("%g", option_of(member_text(action, "name"), "turbo"))), "rate",
                 option_callback(action, "turbo", title));
}

static void show_button(const json_t *action)
{
    const char *label = line_title(make_line("", member_text(action, "name")));
    const char *toggle = format("Toggle for %s", label);
    const char *turbo = format("Turbo for %s", label);
    view_row(member_text(action, "name"), "line");
    view_label(label, "grow");
    view_label("Toggle", "detail");
    control_switch(toggle, option_of(member_text(action, "name"), "toggle") > 0,
                   option_callback(action, "toggle", toggle));
    view_label("Turbo", "detail apart");
    show_turbo(action, turbo);
    view_end();
}

/* An axis that goes both ways, such as the steering, is no trigger. */
static bool is_button_or_trigger(const json_t *options)
{
    if (!list_has_text(json_object_get(options, "effective"), "toggle"))
        return false;
    if (strcmp(line_type(options), "button") == 0 || number_at(options, "toggle") > 0 ||
        number_at(options, "turbo") > 0)
        return true;
    FOR_EACH (chord, line_chords(options)) {
        const json_t *input = chord_last_input(line_class(options), json_string_value(chord));
        if (input && !json_object_get(input, "positive"))
            return true;
    }
    return false;
}

static void show_buttons(void)
{
    json_t *offered = pack("{}");
    FOR_EACH (options, json_object_get(model_get("game"), "options")) {
        if (is_button_or_trigger(options))
            json_object_set(offered, member_text(options, "action"), json_true());
    }
    json_t *buttons = pack("[]");
    FOR_EACH (action, actions_in_use()) {
        if (flag_at(offered, member_text(action, "name")))
            json_array_append(buttons, (json_t *)action);
    }
    view_heading("Toggles and turbo",
                 "In this game. A toggle stays on until the next press. Turbo presses again and "
                 "again while you hold.");
    buttons = page_of_actions(buttons);
    view_end();
    view_column("buttons", "card");
    FOR_EACH (action, buttons)
        show_button(action);
    if (json_array_size(buttons) == 0) {
        if (*model_app())
            view_label("This game has no buttons.", "line detail grow");
        else
            view_label("A game's buttons are here once it is added.", "line detail grow");
    }
    view_end();
}

static void show_background(void)
{
    view_heading("Focus", NULL);
    view_end();
    view_column("focus", "card");
    show_setting("background_pads");
    view_end();
}

static void on_debounce(const json_t *option, const json_t *value)
{
    edit_line(member_text(option, "label"), EDIT_GRADUAL,
              scope_for_common_line("settings", "*.debounce"), "settings", "*.debounce",
              json_string_value(value));
}

static void show_debounce(void)
{
    const json_t *option = option_named("debounce");
    view_row("debounce", "line");
    view_caption(member_text(option, "label"),
                 "For a hand that trembles, or a button that bounces.");
    show_row_control(option, member_text(option, "label"), pack("f", option_of("*", "debounce")),
                     CALLBACK(on_debounce, option));
    view_end();
}

void show_accessibility(void)
{
    show_scope();
    show_remaps(NULL);
    view_heading("Timing", NULL);
    view_end();
    view_column("timing", "card");
    show_setting("timing");
    show_debounce();
    view_end();
    show_buttons();
    if (*model_app())
        show_background();
}
