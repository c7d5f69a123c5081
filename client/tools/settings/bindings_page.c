/* The chosen game's actions, and what they are bound to on one class of device. */
#include "classes.h"
#include "devices.h"
#include "edits.h"
#include "pages.h"
#include "pictures.h"
#include "rebind.h"
#include "scope.h"
#include "sheet.h"

enum {
    MAX_SHOWN_CHORDS = 3,
    MAX_SHOWN_PROBLEMS = 3,
};

static json_t *chosen_class;
static json_t *opened_line; /* whose parts are shown although none is bound */

static void on_class(const json_t *name, const json_t *unused)
{
    hold(&chosen_class, name);
}

static bool class_is_offered(const char *name)
{
    return class_has(name, "common") ||
           find_by(json_object_get(model_get("game"), "bindings"), "class", name) ||
           device_can_be_worked(device_of_class(name), NULL);
}

static const char *show_classes(void)
{
    const char *chosen = json_string_value(chosen_class);
    if (!chosen || !class_is_offered(chosen)) {
        chosen = device_of_class(CLASS_GAMEPAD) ? CLASS_GAMEPAD : CLASS_KEYBOARD;
        hold(&chosen_class, pack("s", chosen));
    }
    view_row(NULL, "classes");
    FOR_EACH (item, model_get("classes")) {
        const char *name = member_text(item, "class");
        if (class_is_offered(name))
            control_tab(class_title(name), "flat pill", strcmp(name, chosen) == 0,
                        CALLBACK(on_class, pack("s", name)));
    }
    view_label("", "grow");
    gtk_widget_set_sensitive(
        control_button("reset", "Reset all", NULL, "", CALLBACK(rebind_reset, NULL)),
        json_array_size(changed_lines(NULL)) > 0);
    view_end();
    return chosen;
}

static bool has_parts(const json_t *line)
{
    return !strchr(member_text(line, "action"), '.') && strcmp(line_type(line), "button") != 0 &&
           type_width(line_type(line)) > 0;
}

/* Keys can only give directions. */
static bool has_only_parts(const json_t *line)
{
    return has_parts(line) && class_has(member_text(line, "class"), "keys");
}

static void on_open(const json_t *line, const json_t *unused)
{
    hold(&opened_line, line);
}

static void on_menu_choice(const json_t *line, const json_t *choice)
{
    if (json_object_get(choice, "chord"))
        rebind_remove(merged(line, choice), NULL);
    else if (text_is(choice, "verb", "list"))
        rebind_from_list(line, NULL);
    else if (text_is(choice, "verb", "reset"))
        rebind_reset(line, NULL);
    else
        on_open(line, NULL);
}

static void on_menu(const json_t *line, const json_t *unused)
{
    json_t *choices = pack("[]");
    if (!has_only_parts(line))
        choices_add(choices, "Add from a list…", NULL, pack("{ss}", "verb", "list"));
    if (has_parts(line))
        choices_add(choices, "Bind each direction", NULL, pack("{ss}", "verb", "parts"));
    FOR_EACH (chord, line_chords(line))
        choices_add(choices,
                    format("Remove %s",
                           describe_chord(member_text(line, "class"), json_string_value(chord))),
                    NULL, pack("{sO}", "chord", chord));
    if (json_array_size(changed_lines(line)) > 0)
        choices_add(choices, "Reset", "Takes back your changes", pack("{ss}", "verb", "reset"));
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
    if (line_is_in_scope(binding, model_scope("game")))
        view_label("Changed", "tag middle");
    else if (flag_at(binding, "custom"))
        view_label("Changed for every game", "tag middle");
}

static void show_line(const json_t *line)
{
    const char *title = line_title(line);
    const json_t *chords = line_chords(line);
    struct callback on_add = CALLBACK(has_only_parts(line) ? on_open : rebind_by_pressing, line);
    view_row(member_text(line, "action"), "line binding");
    view_label(title, "action-name wrap");
    for (size_t i = 0; i < MIN(json_array_size(chords), MAX_SHOWN_CHORDS); i++) {
        const json_t *chord = json_array_get(chords, i);
        const json_t *with_chord = merged(line, pack("{sO}", "chord", chord));
        const char *text = describe_chord(member_text(line, "class"), json_string_value(chord));
        control_set_clear(control_button(format("chord %zu", i), text,
                                         format("%s: %s", title, text), "chord",
                                         CALLBACK(rebind_by_pressing, with_chord)),
                          CALLBACK(rebind_remove, with_chord));
    }
    if (json_array_size(chords) > MAX_SHOWN_CHORDS)
        view_label(format("+%zu", json_array_size(chords) - MAX_SHOWN_CHORDS), "detail");
    if (json_array_size(chords) == 0)
        control_button("unbound", "Not bound", format("%s: not bound", title), "chord unbound",
                       on_add);
    control_icon("list-add-symbolic", format("Add an input to %s", title), on_add);
    show_tags(line);
    control_icon("view-more-symbolic", format("More for %s", title), CALLBACK(on_menu, line));
    view_end();
}

static json_t *make_line(const char *class_name, const char *action, const char *part)
{
    if (*part)
        action = format("%s.%s", action, part);
    return pack("{ssss}", "class", class_name, "action", action);
}

/* The other parts, "x" and "y", are axes. */
static bool is_direction(const char *part)
{
    return strlen(part) > 1;
}

static void show_action(const json_t *action, const char *class_name)
{
    static const char *const parts[][7] = {{"negative", "positive"},
                                           {"up", "down", "left", "right", "x", "y"}};
    const char *name = member_text(action, "name");
    const json_t *whole = make_line(class_name, name, "");
    if (!has_parts(whole)) {
        show_line(whole);
        return;
    }
    const char *const *names = parts[type_width(line_type(whole)) - 1];
    bool shows_directions = json_equal(whole, opened_line);
    for (const char *const *part = names; *part; part++) {
        if (is_direction(*part) && line_binding(make_line(class_name, name, *part)))
            shows_directions = true;
    }
    if (!shows_directions || !has_only_parts(whole) || json_array_size(line_chords(whole)) > 0)
        show_line(whole);
    for (const char *const *part = names; *part; part++) {
        const json_t *line = make_line(class_name, name, *part);
        if ((shows_directions && is_direction(*part)) || line_binding(line))
            show_line(line);
    }
}

static void show_actions(const char *class_name)
{
    json_t *sets = pack("{}");
    FOR_EACH (action, page_of_actions(json_object_get(model_get("game"), "actions"))) {
        const char *set = member_text(action, "set");
        if (!json_object_get(sets, set))
            json_object_set(sets, set, pack("[]"));
        json_array_append(json_object_get(sets, set), (json_t *)action);
    }
    FOR_EACH_MEMBER (set, sets) {
        if (json_object_size(sets) > 1)
            view_label(strcmp(set, "default") == 0 ? "General" : set, "section grow");
        view_column(set, "card");
        FOR_EACH (action, json_object_get(sets, set))
            show_action(action, class_name);
        view_end();
    }
}

void show_bindings(void)
{
    show_scope();
    FOR_EACH (problem, json_object_get(model_get("game"), "problems")) {
        if (problem_index < MAX_SHOWN_PROBLEMS)
            view_label(json_string_value(problem), "notice wrap");
    }
    if (*model_app()) {
        show_actions(show_classes());
        return;
    }
    view_column(NULL, "empty");
    picture_icon("pad", "huge centre");
    view_label("No game has run yet", "big centre wrap");
    view_label("Start a game that uses Interact once. From then on its actions are here, "
               "whether it is running or not.",
               "centre wrap");
    view_end();
}
