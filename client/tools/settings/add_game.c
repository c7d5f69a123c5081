#include "add_game.h"

#include "edits.h"
#include "installed.h"
#include "installed_games.h"
#include "login.h"
#include "model.h"
#include "navigation.h"
#include "needs.h"
#include "pictures.h"
#include "sheet.h"
#include "starts.h"
#include "text_sheet.h"

enum {
    GAMES_IN_A_ROW = 3,
    MOST_SHOWN_GAMES = 60,
};

static struct {
    GtkEntryBuffer *search;
    bool shows_letters;
    json_t *login; /* as login_enable() has answered */
} adding;

static const json_t *listed_games(void)
{
    return json_object_get(model_get("games"), "games");
}

static void on_login(const json_t *unused, const json_t *outcome)
{
    hold(&adding.login, outcome);
}

static void show_login(void)
{
    if (!adding.login)
        view_label("Making Interact start at each login…", "detail centre wrap");
    else if (json_object_get(adding.login, "problem"))
        view_label(format("Interact will not start at your next login. %s",
                          member_text(adding.login, "problem")),
                   "notice wrap");
    else
        view_label("Interact starts at each login, so this window need not be open.",
                   "detail centre wrap");
    FOR_EACH (message, json_object_get(adding.login, "messages"))
        view_label(json_string_value(message), "detail centre wrap");
}

static void on_bindings(const json_t *game, const json_t *unused)
{
    sheet_close();
    navigation_open_bindings(member_text(game, "app"));
}

static void show_added(const json_t *game, const json_t *unused)
{
    const json_t *games = pack("[O]", game);
    bool is_ready = json_array_size(missing_rules(games)) == 0;
    show_needs(games);
    if (json_object_get(game, "notice"))
        view_label(member_text(game, "notice"), "notice wrap");
    if (text_is(game, "app", DESKTOP_GAME))
        view_label("A pad now works every window that is no listed game's.", "centre wrap");
    else
        view_label(format("%s the game as you always do. Your bindings apply while its window has "
                          "the focus.",
                          is_ready ? "Start" : "Then start"),
                   "centre wrap");
    show_login();
    view_row(NULL, "even actions");
    control_button("bindings", "Change its bindings", NULL, is_ready ? "suggested-action" : "",
                   CALLBACK(on_bindings, game));
    sheet_done_button();
    view_end();
}

static const char *title_of_addition(const json_t *game)
{
    return format("%s is added", member_text(game, "name"));
}

/* Its id is known only now, and so is the call that takes it back. */
static void on_added(const json_t *game, const json_t *result)
{
    const char *app = member_text(result, "app");
    edits_remember(title_of_addition(game), pack("[s{ss}]", "game.remove", "app", app));
    model_choose(app, 0);
    needs_forget();
    if (!json_object_get(adding.login, "messages") && !login_is_being_enabled())
        login_enable(CALLBACK(on_login, NULL));
    sheet_open((struct sheet){
        .title = title_of_addition(game),
        .show = CALLBACK(show_added, merged(game, pack("{sssb}", "app", app, "on", true))),
    });
}

static void save(const json_t *game, const json_t *parameters)
{
    edit_call(title_of_addition(game), pack("[sO]", "game.add", parameters), NULL,
              CALLBACK(on_added, merged(game, parameters)));
}

void add_desktop(const json_t *data, const json_t *value)
{
    const json_t *desktop =
        pack("{ssssss}", "app", DESKTOP_GAME, "name", "Desktop", "start", "desktop");
    save(desktop, desktop);
}

static void on_start(const json_t *game, const json_t *start)
{
    save(game, merged(pack("o", installed_game_parameters(game)), pack("{sO}", "start", start)));
}

static void ask_for_start(const json_t *game)
{
    choose_start(member_text(game, "name"), NULL,
                 "Adding a game also makes Interact start at each login.",
                 CALLBACK(on_start, game));
}

static void ask_for_window(const json_t *game, const json_t *unused);

static const json_t *listed_as(const json_t *game)
{
    const json_t *listed = find_by(listed_games(), "app", member_text(game, "game"));
    return listed ? listed : installed_games_find_same(listed_games(), game);
}

static void on_game(const json_t *game, const json_t *unused)
{
    if (listed_as(game))
        on_bindings(listed_as(game), NULL);
    else if (json_object_size(json_object_get(game, "match")) == 0)
        ask_for_window(game, NULL);
    else
        ask_for_start(merged(game, pack("{sO*}", "name", json_object_get(game, "real_name"))));
}

static const char *describe_game(const json_t *game)
{
    static const char *const sources[][2] = {{"steam", "Steam"},
                                             {"flatpak", "Flatpak"},
                                             {"snap", "Snap"},
                                             {"launcher", "From a launcher"}};
    if (listed_as(game))
        return "Already added";
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        if (text_is(game, "source", sources[i][0]))
            return sources[i][1];
    }
    return NULL;
}

static void show_game(const json_t *game)
{
    const char *name = member_text(game, "name");
    const char *detail = describe_game(game);
    control_tile(member_text(game, "app"), detail ? format("%s, %s", name, detail) : name,
                 "device found", CALLBACK(on_game, game));
    show_game_icon(game, "");
    view_column(NULL, "grow middle lines");
    view_label(name, "grow wrap short");
    if (detail)
        view_label(detail, "detail grow");
    view_end();
    view_end();
}

static void show_grid(const json_t *games)
{
    size_t count = MIN(json_array_size(games), MOST_SHOWN_GAMES);
    for (size_t first = 0; first < count; first += GAMES_IN_A_ROW) {
        view_row(format("%zu", first), "even actions");
        for (size_t i = first; i < first + GAMES_IN_A_ROW; i++) {
            if (i < count)
                show_game(json_array_get(games, i));
            else
                view_label("", "");
        }
        view_end();
    }
}

/* A window has only a file's name, where a launcher or a desktop entry has the real one. */
static json_t *other_windows(const json_t *wanted)
{
    json_t *windows = pack("[]");
    FOR_EACH (window, json_object_get(model_get("windows"), "windows")) {
        if (integer_at(window, "pid") == getpid() || text_is(window, "app", g_get_prgname()))
            continue;
        const json_t *same = installed_games_find_same(installed_list(), window);
        json_array_append(windows,
                          merged(window, pack("{sO*sO*}", "name", json_object_get(same, "name"),
                                              "real_name", json_object_get(wanted, "name"))));
    }
    return windows;
}

static void show_windows(const json_t *wanted, const json_t *unused)
{
    if (!json_object_get(model_get("windows"), "source"))
        view_label("This desktop does not tell which windows are open. In a terminal, "
                   "“interactctl doctor” says what to do.",
                   "notice wrap");
    else if (wanted)
        view_label(format("Only its window can tell which program %s is. Start it, come back "
                          "here, and choose it.",
                          member_text(wanted, "name")),
                   "centre wrap");
    else
        view_label("Start the game, come back here, and choose it.", "centre wrap");
    const json_t *windows = other_windows(wanted);
    view_column("windows", "groups");
    show_grid(windows);
    if (json_array_size(windows) == 0)
        view_label("No other window is open yet.", "detail centre wrap");
    view_end();
    sheet_cancel_button();
}

static void ask_for_window(const json_t *game, const json_t *unused)
{
    sheet_open((struct sheet){
        .title = "Pick the game's window", .wide = true, .show = CALLBACK(show_windows, game)});
}

/*
 * Leaves only letters and digits, so that "halflife" finds "Half-Life" and "poke" finds "Pokémon".
 */
static const char *searchable(const char *text)
{
    g_autofree char *folded = g_utf8_casefold(text, -1);
    g_autofree char *plain = g_utf8_normalize(folded, -1, G_NORMALIZE_ALL);
    g_autoptr(GString) kept = g_string_new("");
    for (const char *c = plain; *c; c = g_utf8_next_char(c)) {
        if (g_unichar_isalnum(g_utf8_get_char(c)))
            g_string_append_unichar(kept, g_utf8_get_char(c));
    }
    return format("%s", kept->str);
}

static json_t *matching_games(void)
{
    const json_t *words = split(gtk_entry_buffer_get_text(adding.search), " ");
    json_t *games = pack("[]");
    FOR_EACH (game, installed_list()) {
        bool fits = true;
        FOR_EACH (word, words)
            fits &= strstr(searchable(member_text(game, "name")),
                           searchable(json_string_value(word))) != NULL;
        if (fits)
            json_array_append(games, (json_t *)game);
    }
    return games;
}

static void on_letters(const json_t *data, const json_t *value)
{
    adding.shows_letters = !adding.shows_letters;
    view_invalidate();
}

/* This is Enter, or a pad's A. */
static void on_search_activated(GtkEntry *entry, void *unused)
{
    const json_t *first = json_array_get(matching_games(), 0);
    if (gtk_entry_buffer_get_length(adding.search) == 0)
        on_letters(NULL, NULL);
    else if (first)
        on_game(first, NULL);
}

static GtkWidget *create_search(void)
{
    GtkWidget *entry = gtk_entry_new_with_buffer(adding.search);
    gtk_entry_set_placeholder_text(GTK_ENTRY(entry), "Search your installed games");
    g_signal_connect(entry, "activate", G_CALLBACK(on_search_activated), NULL);
    g_signal_connect(entry, "changed", G_CALLBACK(view_invalidate), NULL);
    return entry;
}

static const char *describe_search(size_t count)
{
    if (!installed_list())
        return "Looking for games…";
    if (json_array_size(installed_list()) == 0)
        return "No game was found in the desktop's menu or in Steam. Pick its window instead.";
    if (count == 0)
        return "No installed game has that name. Pick its window instead.";
    if (count > MOST_SHOWN_GAMES)
        return format("Search to find the other %zu.", count - MOST_SHOWN_GAMES);
    return "Is yours missing? Start it, and pick its window.";
}

static void show_installed(const json_t *data, const json_t *value)
{
    view_row("search", "actions");
    view_name(view_place("search", "grow", create_search), "Search");
    control_icon("input-keyboard-symbolic", "Letters on the screen", CALLBACK(on_letters, NULL));
    control_button("window", "Pick its window…", NULL, "", CALLBACK(ask_for_window, NULL));
    sheet_cancel_button();
    view_end();
    if (adding.shows_letters)
        show_letter_keys(adding.search);
    const json_t *games = matching_games();
    view_column("games", "groups found-games");
    show_grid(games);
    view_label(describe_search(json_array_size(games)), "detail centre wrap");
    view_end();
}

void add_game(const json_t *data, const json_t *value)
{
    g_clear_object(&adding.search);
    adding.search = gtk_entry_buffer_new(NULL, 0);
    adding.shows_letters = false;
    installed_refresh();
    sheet_open((struct sheet){
        .title = "Add a game", .wide = true, .show = CALLBACK(show_installed, NULL)});
}

void show_invitation_to_add(const char *title, const char *text)
{
    view_column(NULL, "empty welcome");
    picture_icon("pad", "huge centre");
    view_label(title, "big centre wrap");
    view_label(text, "centre wrap");
    control_button("add", "Add a game", NULL, "suggested-action centre pill large initial",
                   CALLBACK(add_game, NULL));
    view_end();
}
