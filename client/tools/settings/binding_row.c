#include "binding_row.h"

#include "chord_view.h"
#include "chords.h"
#include "classes.h"
#include "devices.h"
#include "edits.h"
#include "press_sheet.h"
#include "rebind.h"
#include "sheet.h"

enum {
    MAX_SHOWN_CHORDS = 3
};

static json_t *opened_line; /* whose parts are shown although none is bound */

static bool has_parts(const json_t *line)
{
    return !strchr(member_text(line, "action"), '.') && strcmp(line_type(line), "button") != 0 &&
           type_width(line_type(line)) > 0;
}

/* Keys can only give directions. */
static bool has_only_parts(const json_t *line)
{
    return has_parts(line) && class_has(line_class(line), "keys");
}

static void on_open(const json_t *line, const json_t *unused)
{
    hold(&opened_line, line);
}

static void on_offer(const json_t *line, const json_t *unused)
{
    rebind_to(line, member_text(line, "offer"));
}

static void on_last_wins(const json_t *whole, const json_t *value)
{
    edit_line(format("Opposite keys of %s", line_title(whole)), EDIT_STEP, model_scope("game"),
              member_text(whole, "class"), format("%s.last_wins", member_text(whole, "action")),
              json_string_value(value));
}

static bool last_wins(const json_t *line)
{
    return number_at(line_options(line_whole(line)), "last_wins") != 0;
}

static void ask_which_key_wins(const json_t *line, const json_t *unused)
{
    json_t *choices = pack("[]");
    choices_add(choices, "They cancel each other", NULL, pack("s", "no"));
    choices_add(choices, "The last one wins", NULL, pack("s", "yes"));
    sheet_choose("While opposite keys are both down", choices,
                 pack("s", last_wins(line) ? "yes" : "no"),
                 CALLBACK(on_last_wins, line_whole(line)));
}

static json_t *sensitivity_line(const json_t *line)
{
    return make_line(member_text(line, "class"),
                     format("%s.sensitivity", member_text(line, "action")));
}

/* Returns the line that holds for the action in the line's mode, or NULL. */
static const json_t *mode_sensitivity(const json_t *line)
{
    if (!line_mode(line))
        return NULL;
    const char *key = member_text(sensitivity_line(line), "action");
    const json_t *found = NULL;
    FOR_EACH (other, json_object_get(model_get("game"), "settings")) {
        if (text_is(other, "section", member_text(line, "class")) &&
            g_ascii_strcasecmp(member_text(other, "key"), key) == 0)
            found = other;
    }
    return found;
}

static void on_sensitivity(const json_t *line, const json_t *value)
{
    edit_line(format("Sensitivity of %s in this mode", line_title(line)), EDIT_STEP,
              model_scope("game"), member_text(line, "class"),
              member_text(sensitivity_line(line), "action"), json_string_value(value));
}

/* A mode's value takes the place of the usual one, so the choices are shares of that. */
static void ask_for_sensitivity(const json_t *line, const json_t *unused)
{
    static const int percentages[] = {25, 50, 75, 150, 200};
    const json_t *options = line_options(make_line(line_class(line), member_text(line, "action")));
    double usual = options ? number_at(options, "sensitivity") : 1;
    json_t *choices = pack("[]");
    choices_add(choices, "As usual", format("%g×", usual), json_null());
    for (size_t i = 0; i < G_N_ELEMENTS(percentages); i++) {
        const char *value = format("%g", usual * percentages[i] / 100);
        choices_add(choices, format("%d%% of that", percentages[i]), format("%s×", value),
                    pack("s", value));
    }
    const json_t *value = json_object_get(mode_sensitivity(line), "value");
    sheet_choose(format("Sensitivity of %s in this mode", line_title(line)), choices,
                 value ? value : json_null(), CALLBACK(on_sensitivity, line));
}

enum verb {
    VERB_PRESS,
    VERB_LIST,
    VERB_TOGETHER,
    VERB_OFFER,
    VERB_PARTS,
    VERB_OPPOSITES,
    VERB_SENSITIVITY,
    VERB_REMOVE,
    VERB_RESET,
};

static void on_menu_choice(const json_t *line, const json_t *choice)
{
    static handler *const handlers[] = {
        [VERB_PRESS] = press_sheet_open,
        [VERB_LIST] = rebind_from_list,
        [VERB_TOGETHER] = rebind_together,
        [VERB_OFFER] = on_offer,
        [VERB_PARTS] = on_open,
        [VERB_OPPOSITES] = ask_which_key_wins,
        [VERB_SENSITIVITY] = ask_for_sensitivity,
        [VERB_REMOVE] = rebind_remove,
        [VERB_RESET] = rebind_reset,
    };
    handlers[integer_at(choice, "verb")](merged(line, json_object_get(choice, "with")), NULL);
}

/* The verb's handler gets the line, and the members of `with`, which may be NULL. */
static json_t *verb(enum verb verb, const json_t *with)
{
    return pack("{sisO*}", "verb", (int)verb, "with", with);
}

static void offer_presses(json_t *choices, const json_t *line)
{
    FOR_EACH (chord, line_chords(line)) {
        const char *text = json_string_value(chord);
        if (chord_can_be_timed(line_class(line), text))
            choices_add(
                choices,
                format("Tap, hold or toggle %s…", describe_chord_inputs(line_class(line), text)),
                NULL, verb(VERB_PRESS, pack("{sO}", "chord", chord)));
    }
}

/* A capture cannot hear these. */
static void offer_touchpad(json_t *choices, const json_t *line)
{
    static const char *const offers[][2] = {{"touchpad/move", "Add the touchpad, as a mouse"},
                                            {"touchpad/stick", "Add the touchpad, as a stick"}};
    if (type_width(line_type(line)) != 2)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(offers); i++) {
        const char *input = offers[i][0];
        if (find_input(line_class(line), input) && !list_has_text(line_chords(line), input))
            choices_add(choices, offers[i][1], NULL,
                        verb(VERB_OFFER, pack("{ss}", "offer", input)));
    }
}

static void on_menu(const json_t *line, const json_t *unused)
{
    json_t *choices = pack("[]");
    offer_presses(choices, line);
    if (!has_only_parts(line))
        choices_add(choices, "Add from a list…", NULL, verb(VERB_LIST, NULL));
    if (strcmp(line_type(line), "button") == 0)
        choices_add(choices, "Add two pressed together…", NULL, verb(VERB_TOGETHER, NULL));
    offer_touchpad(choices, line);
    if (has_parts(line))
        choices_add(choices, "Bind each direction", NULL, verb(VERB_PARTS, NULL));
    if (has_parts(line) && line_mode(line))
        choices_add(choices, "Sensitivity in this mode…", NULL, verb(VERB_SENSITIVITY, NULL));
    if (list_has_text(json_object_get(line_options(line_whole(line)), "effective"), "last_wins"))
        choices_add(choices, "Opposite keys…",
                    last_wins(line) ? "The last one wins" : "They cancel",
                    verb(VERB_OPPOSITES, NULL));
    FOR_EACH (chord, line_chords(line))
        choices_add(choices,
                    format("Remove %s", describe_chord(line_class(line), json_string_value(chord))),
                    NULL, verb(VERB_REMOVE, pack("{sO}", "chord", chord)));
    if (json_array_size(changed_lines(line)) > 0)
        choices_add(choices, "Reset", "Takes back your changes", verb(VERB_RESET, NULL));
    sheet_choose(line_title(line), choices, NULL, CALLBACK(on_menu_choice, line));
}

static void show_tags(const json_t *line)
{
    const json_t *binding = line_binding(line);
    json_t *rivals = pack("[]");
    /* Where a game's own bindings share an input, it means them to. */
    FOR_EACH (other, json_object_get(binding, "conflicts")) {
        if (flag_at(binding, "custom") || flag_at(line_binding(other), "custom"))
            json_array_append(rivals, pack("s", line_title(other)));
    }
    view_label("", "grow");
    if (json_array_size(rivals) > 0)
        view_label(format("Conflicts with %s", join(rivals, ", ")), "tag conflict middle");
    if (mode_sensitivity(line))
        view_label(format("Sensitivity %s×", member_text(mode_sensitivity(line), "value")),
                   "tag middle");
    bool has_default = line_is_of_action(line) && !line_mode(line);
    bool is_of_game = line_is_in_scope(binding, model_scope("game"));
    if (is_of_game && has_default)
        view_label("Changed", "tag middle");
    else if (!is_of_game && flag_at(binding, "custom"))
        view_label(has_default ? "Changed for every game" : "In every game", "tag middle");
}

static void show_chord(const json_t *line, size_t index)
{
    const json_t *chord = json_array_get(line_chords(line), index);
    const json_t *with_chord = merged(line, pack("{sO}", "chord", chord));
    const char *text = describe_chord(line_class(line), json_string_value(chord));
    GtkWidget *button =
        control_tile(format("chord %zu", index), format("%s: %s", line_title(line), text),
                     "middle chord", CALLBACK(rebind_by_pressing, with_chord));
    gtk_widget_set_halign(gtk_button_get_child(GTK_BUTTON(button)), GTK_ALIGN_CENTER);
    show_chord_pictures(line_class(line), json_string_value(chord));
    view_end();
    control_set_clear(button, CALLBACK(rebind_remove, with_chord));
}

void begin_binding_row(const json_t *line)
{
    const char *title = line_title(line);
    size_t count = json_array_size(line_chords(line));
    struct callback on_add = CALLBACK(has_only_parts(line) ? on_open : rebind_by_pressing, line);
    view_row(member_text(line, "action"), "line binding");
    view_label(title, "action-name wrap");
    for (size_t i = 0; i < MIN(count, MAX_SHOWN_CHORDS); i++)
        show_chord(line, i);
    if (count > MAX_SHOWN_CHORDS)
        view_label(format("+%zu", count - MAX_SHOWN_CHORDS), "detail");
    if (count == 0 && line_mode(line))
        control_button("unbound", "As usual", format("%s: as usual", title), "chord unbound",
                       on_add);
    else if (count == 0)
        control_button("unbound", "Not bound", format("%s: not bound", title), "chord unbound",
                       on_add);
    control_icon("list-add-symbolic", format("Add an input to %s", title), on_add);
    show_tags(line);
}

void end_binding_row(const json_t *line)
{
    control_icon("view-more-symbolic", format("More for %s", line_title(line)),
                 CALLBACK(on_menu, line));
    view_end();
}

void show_binding_row(const json_t *line)
{
    begin_binding_row(line);
    end_binding_row(line);
}

static json_t *part_of(const json_t *whole, const char *part)
{
    return make_line(member_text(whole, "class"),
                     format("%s.%s", member_text(whole, "action"), part));
}

/* The other parts, "x" and "y", are axes. */
static bool is_direction(const char *part)
{
    return strlen(part) > 1;
}

void show_action_rows(const json_t *action, const char *section)
{
    static const char *const parts[][7] = {{"negative", "positive"},
                                           {"up", "down", "left", "right", "x", "y"}};
    const json_t *whole = make_line(section, member_text(action, "name"));
    if (!has_parts(whole)) {
        show_binding_row(whole);
        return;
    }
    const char *const *names = parts[type_width(line_type(whole)) - 1];
    bool shows_directions = json_equal(whole, opened_line);
    for (const char *const *part = names; *part; part++) {
        if (is_direction(*part) && line_binding(part_of(whole, *part)))
            shows_directions = true;
    }
    if (!shows_directions || !has_only_parts(whole) || json_array_size(line_chords(whole)) > 0)
        show_binding_row(whole);
    for (const char *const *part = names; *part; part++) {
        const json_t *line = part_of(whole, *part);
        const json_t *binding = line_binding(line);
        if ((shows_directions && is_direction(*part)) || (binding && !binding_offers_gyro(binding)))
            show_binding_row(line);
    }
}
