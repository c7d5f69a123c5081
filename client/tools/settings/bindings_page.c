/*
 * The chosen game's actions, modes, macros and switches of profile, and what they are bound to on
 * one class of device. A mode or a macro that is opened takes the place of that list.
 */
#include "add_game.h"
#include "binding_row.h"
#include "classes.h"
#include "definitions.h"
#include "devices.h"
#include "input_rows.h"
#include "macros.h"
#include "modes.h"
#include "needs.h"
#include "outputs.h"
#include "pages.h"
#include "profiles.h"
#include "rebind.h"
#include "scope.h"

enum {
    FIRST_PROBLEMS = 3 /* that are shown until the user asks for all */
};

static json_t *chosen_class;
static json_t *chosen_order; /* true for rows by input; NULL until the user chooses */
static bool shows_all_problems;

static void on_class(const json_t *name, const json_t *unused)
{
    hold(&chosen_class, name);
    hold(&chosen_order, NULL);
}

static bool class_is_offered(const char *name)
{
    return class_has(name, "common") ||
           find_by(json_object_get(model_get("game"), "bindings"), "class", name) ||
           device_can_be_worked(device_of_class(name), NULL);
}

static const char *likeliest_class(void)
{
    if (model_listed_game())
        return text_is(model_listed_game(), "start", "keyboard") ? CLASS_KEYBOARD : CLASS_GAMEPAD;
    return device_of_class(CLASS_GAMEPAD) ? CLASS_GAMEPAD : CLASS_KEYBOARD;
}

/* A listed game's starting point says which device plays it, so each such game starts on that. */
static void follow_game(void)
{
    static json_t *shown_game;
    const json_t *game = pack("[ss]", model_app(), member_text(model_listed_game(), "start"));
    if (model_listed_game() && !json_equal(game, shown_game))
        on_class(NULL, NULL);
    hold(&shown_game, game);
}

/* Whoever makes a pad of other devices thinks of that pad's controls first. */
static bool goes_by_input(void)
{
    if (!game_has_outputs())
        return false;
    if (chosen_order)
        return json_is_true(chosen_order);
    if (!model_listed_game())
        return false;
    return !text_is(model_listed_game(), "start", "keyboard") ||
           g_strcmp0(json_string_value(chosen_class), CLASS_GAMEPAD) == 0;
}

static void on_order(const json_t *by_input, const json_t *unused)
{
    hold(&chosen_order, by_input);
}

static void show_orders(const char *section)
{
    view_label("", "grow");
    if (!game_has_outputs())
        return;
    control_tab("By input", "flat pill", goes_by_input(), CALLBACK(on_order, json_true()));
    control_tab("By action", "flat pill", !goes_by_input(), CALLBACK(on_order, json_false()));
    view_label("", "apart");
    show_add_input(section);
}

/* Leaves their row open, and returns the one that is chosen. */
static const char *begin_classes(void)
{
    const char *chosen = json_string_value(chosen_class);
    if (!chosen || !class_is_offered(chosen)) {
        chosen = likeliest_class();
        hold(&chosen_class, pack("s", chosen));
    }
    view_row(NULL, "classes");
    FOR_EACH (item, model_get("classes")) {
        const char *name = member_text(item, "class");
        if (class_is_offered(name))
            control_tab(class_title(name), "flat pill", strcmp(name, chosen) == 0,
                        CALLBACK(on_class, pack("s", name)));
    }
    return chosen;
}

static void show_actions(const char *section)
{
    if (goes_by_input()) {
        show_input_rows(section);
        return;
    }
    json_t *sets = pack("{}");
    FOR_EACH (action, page_of_actions(actions_in_use())) {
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
            show_action_rows(action, section);
        view_end();
    }
}

static void show_list(void)
{
    const char *class_name = begin_classes();
    show_orders(class_name);
    gtk_widget_set_sensitive(
        control_button("reset", "Reset all", NULL, "", CALLBACK(rebind_reset, NULL)),
        json_array_size(changed_lines(NULL)) > 0);
    view_end();
    show_actions(class_name);
    show_modes(class_name);
    show_macros(class_name);
    show_profile_buttons(class_name);
}

static void show_open_mode(const json_t *definition)
{
    const char *mode = member_text(definition, "action");
    show_definition_heading(definition, "While it is on, an input that you bind here does only "
                                        "this. All other inputs work as usual.");
    const char *class_name = begin_classes();
    const char *section = section_in_mode(class_name, mode);
    show_orders(section);
    view_end();
    show_mode_button(mode, class_name);
    show_actions(section);
    show_remaps(mode);
    show_macros(section);
    show_profile_buttons(section);
}

static void show_open_macro(const json_t *definition)
{
    show_definition_heading(definition,
                            "A press plays its steps once, from the first to the last.");
    const char *class_name = begin_classes();
    view_end();
    show_macro(definition, class_name);
}

static void on_more_problems(const json_t *data, const json_t *value)
{
    shows_all_problems = !shows_all_problems;
}

/* These are mistakes in the user's files, and errors of their own Lua. */
static void show_problems(void)
{
    const json_t *problems = json_object_get(model_get("game"), "problems");
    size_t count = json_array_size(problems);
    if (count > FIRST_PROBLEMS) {
        view_heading(format("%zu problems in your files", count), NULL);
        control_button("more", shows_all_problems ? "Show fewer" : "Show all", NULL, "",
                       CALLBACK(on_more_problems, NULL));
        view_end();
    }
    FOR_EACH (problem, problems) {
        if (shows_all_problems || problem_index < FIRST_PROBLEMS)
            view_label(json_string_value(problem), "notice wrap");
    }
}

static void show_listed_state(const json_t *game)
{
    if (!game)
        return;
    show_required_rules(game);
    show_game_notice(game);
    if (!flag_at(game, "on"))
        view_label("This game is switched off under Games, so its bindings do nothing.",
                   "notice wrap");
}

void show_bindings(void)
{
    show_scope();
    follow_game();
    show_problems();
    show_listed_state(model_listed_game());
    const json_t *definition = definition_opened();
    if (!*model_app())
        show_invitation_to_add("No game is added yet",
                               "Add any game to change its buttons. One that uses Interact by "
                               "itself is here once it has run.");
    else if (!definition)
        show_list();
    else if (text_is(definition, "class", SECTION_MODES))
        show_open_mode(definition);
    else
        show_open_macro(definition);
}
