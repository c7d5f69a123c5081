/* The Games page: the listed games, the desktop's profile, and the games that use Interact. */
#include "add_game.h"
#include "edits.h"
#include "installed.h"
#include "mapping_sheet.h"
#include "model.h"
#include "navigation.h"
#include "needs.h"
#include "pages.h"
#include "pictures.h"
#include "sharing.h"
#include "sheet.h"
#include "starts.h"
#include "status.h"
#include "text_sheet.h"

static void change(const char *title, const json_t *game, const char *key, const json_t *value,
                   struct callback then)
{
    const char *app = member_text(game, "app");
    edit_call(title, pack("[s{sssO}]", "game.set", "app", app, key, value),
              pack("[s{sssO}]", "game.set", "app", app, key, json_object_get(game, key)), then);
}

static void on_switch(const json_t *game, const json_t *value)
{
    bool is_on = strcmp(json_string_value(value), "yes") == 0;
    if (game)
        change(format("%s is %s", member_text(game, "name"), is_on ? "on" : "off"), game, "on",
               json_boolean(is_on), NO_CALLBACK);
    else if (is_on)
        add_desktop(NULL, NULL);
}

static void on_start(const json_t *game, const json_t *start)
{
    change(format("%s starts from “%s”", member_text(game, "name"),
                  start_title(json_string_value(start))),
           game, "start", start, NO_CALLBACK);
}

static void ask_for_start(const json_t *game, const json_t *unused)
{
    choose_start(member_text(game, "name"), member_text(game, "start"),
                 "Your own changes stay, and go over the new starting point.",
                 CALLBACK(on_start, game));
}

static void on_renamed(const json_t *data, const json_t *value)
{
    sheet_close();
}

static void on_name(const json_t *game, const json_t *name)
{
    change(format("%s is renamed", member_text(game, "name")), game, "name", name,
           CALLBACK(on_renamed, NULL));
}

static void ask_for_name(const json_t *game, const json_t *unused)
{
    struct text_question question = {
        .title = format("Rename %s", member_text(game, "name")),
        .detail = "Its bindings stay as they are.",
        .field = "Name",
        .text = member_text(game, "name"),
        .button = "Rename",
    };
    text_sheet_open(question, CALLBACK(on_name, game));
}

static void copy_launch_option(const json_t *game, const json_t *unused)
{
    const char *option = member_text(game, "launch_option");
    gdk_clipboard_set_text(gdk_display_get_clipboard(gdk_display_get_default()), option);
    status_say(format("Copied, for the game's launch options in Steam: %s", option));
}

static void remove_game(const json_t *game, const json_t *unused)
{
    const char *app = member_text(game, "app");
    const json_t *keys = pack("{sssssssb}", "app", app, "name", member_text(game, "name"), "start",
                              member_text(game, "start"), "on", flag_at(game, "on"));
    edit_call(format("%s is removed", member_text(game, "name")),
              pack("[s{ss}]", "game.remove", "app", app),
              pack("[sO]", "game.add", merged(keys, json_object_get(game, "match"))), NO_CALLBACK);
}

static const struct verb {
    const char *label;
    const char *detail;
    handler *run;
    const char *needs; /* a member of the game */
} verbs[] = {
#ifdef INTERACT_IMPORT
    {"Import controls…", "From Steam, AntiMicroX or a friend", import_controls, "app"},
    {"Export its controls", "As one file to share", export_controls, "app"},
#endif
    {"Rename…", NULL, ask_for_name, "launch_option"},
    {"Copy its launch option", "Hides the real pads", copy_launch_option, "launch_option"},
    {"Remove", "Your bindings are kept", remove_game, "start"},
};

static void on_verb(const json_t *game, const json_t *index)
{
    verbs[json_integer_value(index)].run(game, NULL);
}

static void on_menu(const json_t *game, const json_t *unused)
{
    json_t *choices = pack("[]");
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++) {
        if (json_object_get(game, verbs[i].needs))
            choices_add(choices, verbs[i].label, verbs[i].detail, pack("i", (int)i));
    }
    sheet_choose(member_text(game, "name"), choices, NULL, CALLBACK(on_verb, game));
}

static void on_bindings(const json_t *game, const json_t *unused)
{
    navigation_open_bindings(member_text(game, "app"));
}

static void show_bindings_button(const json_t *game)
{
    control_button("bindings", "Bindings", format("Bindings of %s", member_text(game, "name")), "",
                   CALLBACK(on_bindings, game));
}

static void show_menu_button(const json_t *game)
{
    control_icon("view-more-symbolic", format("More for %s", member_text(game, "name")),
                 CALLBACK(on_menu, game));
}

static void show_name(const json_t *game)
{
    show_game_icon(game, "");
    view_column("name", "grow middle lines");
    view_label(member_text(game, "name"), "grow strong");
    if (flag_at(game, "names_itself"))
        view_label(member_text(game, "app"), "detail wrap");
    view_end();
    if (flag_at(game, "running"))
        view_label("Running", "tag good middle");
}

void show_game_notice(const json_t *game)
{
    if (!json_object_get(game, "notice"))
        return;
    view_row(format("notice %s", member_text(game, "app")), "notice actions");
    view_label(member_text(game, "notice"), "grow wrap");
    control_button("copy", "Copy",
                   format("Copy the launch option of %s", member_text(game, "name")), "remedy",
                   CALLBACK(copy_launch_option, game));
    view_end();
}

static void show_listed(const json_t *game)
{
    const char *name = member_text(game, "name");
    const char *start = start_title(member_text(game, "start"));
    control_set_clear(view_row(member_text(game, "app"), "line game-line"),
                      CALLBACK(remove_game, game));
    show_name(game);
    control_tile("start", format("Starting point of %s: %s", name, start), "middle chooser game",
                 CALLBACK(ask_for_start, game));
    view_label(start, "grow");
    view_icon("pan-down-symbolic", "");
    view_end();
    show_bindings_button(game);
    control_switch(format("Use Interact for %s", name), flag_at(game, "on"),
                   CALLBACK(on_switch, game));
    show_menu_button(game);
    view_end();
}

static void show_list(const json_t *games)
{
    view_heading("Your games", "Start one as you always do. Your bindings apply while its window "
                               "has the focus.");
    control_button("add", "Add a game", NULL, "suggested-action initial", CALLBACK(add_game, NULL));
    view_end();
    FOR_EACH (game, games)
        show_game_notice(game);
    view_column("games", "card");
    FOR_EACH (game, games)
        show_listed(game);
    view_end();
}

/* The game is NULL until the user has chosen this. */
static void show_desktop(const json_t *game)
{
    view_heading("Everywhere else", NULL);
    view_end();
    view_column("desktop", "card");
    view_row(NULL, "line game-line");
    picture_icon("mouse", "middle game-icon missing");
    view_caption("Work the desktop with a pad",
                 "The pad becomes a pointer in all other windows. A game that takes a pad still "
                 "gets it, even if you have not added that game.");
    if (game)
        show_bindings_button(game);
    control_switch("Work the desktop with a pad", flag_at(game, "on"), CALLBACK(on_switch, game));
    if (game)
        show_menu_button(game);
    view_end();
    view_end();
}

static void show_other_apps(void)
{
    json_t *apps = pack("[]");
    FOR_EACH (app, model_get("apps")) {
        if (!flag_at(app, "listed"))
            json_array_append(apps, (json_t *)app);
    }
    if (json_array_size(apps) == 0)
        return;
    view_heading("Games that use Interact by themselves", "These need not be added.");
    view_end();
    view_column("apps", "card");
    FOR_EACH (app, apps) {
        view_row(member_text(app, "app"), "line game-line");
        show_name(app);
        show_bindings_button(app);
        show_menu_button(app);
        view_end();
    }
    view_end();
}

void show_games(void)
{
    const json_t *all = json_object_get(model_get("games"), "games");
    json_t *games = pack("[]");
    FOR_EACH (game, all) {
        if (!text_is(game, "app", DESKTOP_GAME))
            json_array_append(games, (json_t *)game);
    }
    FOR_EACH (problem, json_object_get(model_get("games"), "problems"))
        view_label(json_string_value(problem), "notice wrap");
    show_needs(all);
    show_unknown_pads();
    if (json_array_size(games) == 0)
        show_invitation_to_add("Play any game your way",
                               "Use a pad where a game wants keys and a mouse, or a keyboard where "
                               "it wants a pad. Change any button, and aim with a gyro.");
    else
        show_list(games);
    show_other_apps();
    show_desktop(find_by(all, "app", DESKTOP_GAME));
}
