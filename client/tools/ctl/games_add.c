#include "games_add.h"

#include <string.h>

#include "access_rules.h"
#include "connect.h"
#include "game_proposal.h"
#include "installed_games.h"
#include "json.h"
#include "login.h"
#include "output.h"
#include "wait.h"

#define BY_WINDOW "interactctl games add --window"

static const double LONGEST_WAIT = 60; /* seconds, for the user to click a window */

static bool is_called(const json_t *game, const char *typed)
{
    return text_is(game, "app", typed) || strcasecmp(member_text(game, "name"), typed) == 0;
}

/* Returns the games that have the whole name or id, or else those that have it as a part. */
static json_t *find_candidates(const json_t *games, const char *typed)
{
    json_t *whole = checked(json_array());
    json_t *partial = checked(json_array());
    for (size_t i = 0; i < json_array_size(games); i++) {
        json_t *game = json_array_get(games, i);
        if (is_called(game, typed))
            json_array_append(whole, game);
        else if (strcasestr(member_text(game, "name"), typed) ||
                 strcasestr(member_text(game, "app"), typed))
            json_array_append(partial, game);
    }
    /* Of two games with one name, the first has the id without a number. */
    const json_t *by_id = find_by(whole, "app", typed);
    json_t *found =
        by_id ? json_pack("[O]", by_id) : json_incref(json_array_size(whole) > 0 ? whole : partial);
    json_decref(whole);
    json_decref(partial);
    return found;
}

static void complain_of_choice(const json_t *candidates, const char *typed)
{
    if (json_array_size(candidates) == 0) {
        complain("no installed game is called \"%s\". `interactctl games installed` lists them. "
                 "For any other, start it and run `" BY_WINDOW "`.",
                 typed);
        return;
    }
    complain("\"%s\" fits several games; give one of these ids:", typed);
    for (size_t i = 0; i < json_array_size(candidates); i++) {
        const json_t *game = json_array_get(candidates, i);
        complain("  %s (%s, from %s)", member_text(game, "app"), member_text(game, "name"),
                 member_text(game, "source"));
    }
}

static json_t *find_installed(const char *typed)
{
    json_t *games = installed_games_list();
    json_t *candidates = find_candidates(games, typed);
    json_t *game = json_array_get(candidates, 0);
    json_t *chosen = NULL;
    if (json_array_size(candidates) != 1)
        complain_of_choice(candidates, typed);
    else if (json_object_size(json_object_get(game, "match")) == 0)
        complain("%s: %s The command is `" BY_WINDOW "`.", member_text(game, "name"),
                 member_text(game, "notice"));
    else
        chosen = json_incref(game);
    json_decref(candidates);
    json_decref(games);
    return chosen;
}

static json_t *find_program(const char *path)
{
    json_t *game = found_game_of_program(path);
    if (!game) {
        complain("there is no program at %s", path);
    } else if (json_object_size(json_object_get(game, "match")) == 0) {
        complain("the path %s is not UTF-8, so games.ini cannot hold it", path);
        json_decref(game);
        return NULL;
    }
    return game;
}

/* Returns the window with the focus, or JSON's null if none has it. Returns NULL on failure. */
static json_t *ask_for_focused(interact_client *client)
{
    json_t *result = call(client, "window.list", json_pack("{sb}", "follow", true));
    if (!result)
        return NULL;
    json_t *focused = json_null();
    const json_t *windows = json_object_get(result, "windows");
    for (size_t i = 0; i < json_array_size(windows); i++) {
        if (flag_at(json_array_get(windows, i), "focused"))
            focused = json_array_get(windows, i);
    }
    if (json_object_get(result, "source")) {
        json_incref(focused);
    } else {
        focused = NULL;
        complain("this desktop does not tell which window has the focus; `interactctl doctor` "
                 "says what to do");
    }
    json_decref(result);
    return focused;
}

static bool is_another_program(const json_t *window, const json_t *first)
{
    return json_is_object(window) &&
           !json_equal(json_object_get(window, "match"), json_object_get(first, "match"));
}

/* An event may have come with the last reply, so each is looked for before the wait. */
static bool wait_for_windows(interact_client *client, double until)
{
    while (wait_poll(client)) {
        bool has_news = false;
        FOR_EACH_EVENT (event, client)
            has_news = true;
        if (has_news)
            return true;
        if (wait_now() >= until || !wait_for_news(client, until))
            return complain("no other window has got the focus, so nothing was added");
    }
    return false;
}

static json_t *pick_window(const struct arguments *arguments, interact_client *client)
{
    json_t *first = ask_for_focused(client);
    if (!first)
        return NULL;
    fputs("Click the game's window, or switch to it.\n", stderr);
    double seconds =
        arguments->texts[FLAG_SECONDS] ? arguments->numbers[FLAG_SECONDS] : LONGEST_WAIT;
    double until = wait_deadline(seconds);
    json_t *window = json_null();
    while (window && !is_another_program(window, first)) {
        json_decref(window);
        window = wait_for_windows(client, until) ? ask_for_focused(client) : NULL;
    }
    json_decref(first);
    if (json_object_get(window, "game")) {
        complain("that game is listed already, as %s", member_text(window, "game"));
        json_decref(window);
        return NULL;
    }
    return window;
}

/*
 * A window or a path has only a file's name, where Steam or a desktop entry may have the real one.
 */
static json_t *with_real_name(json_t *game)
{
    if (!game)
        return NULL;
    json_t *installed = installed_games_list();
    const json_t *same = installed_games_find_same(installed, game);
    if (same)
        json_object_set(game, "name", json_object_get(same, "name"));
    json_decref(installed);
    return game;
}

/* Returns the game as installed_games.h describes it, or NULL. */
static json_t *find_game(const struct arguments *arguments, interact_client *client)
{
    if (arguments->texts[FLAG_WINDOW])
        return with_real_name(pick_window(arguments, client));
    if (arguments->texts[FLAG_PROGRAM])
        return with_real_name(find_program(arguments->texts[FLAG_PROGRAM]));
    if (strcasecmp(arguments->operands[1], DESKTOP_APP) == 0)
        return json_pack("{sssb}", "name", "Desktop", "is_desktop", true);
    return find_installed(arguments->operands[1]);
}

/* Takes over the text. */
static void add_step(json_t *steps, char *text)
{
    json_array_append_new(steps, json_string(text));
    free(text);
}

static void add_rule_steps(json_t *steps, const char *start)
{
    json_t *rules = access_rules_list(start);
    for (size_t i = 0; i < json_array_size(rules); i++) {
        const json_t *rule = json_array_get(rules, i);
        if (!flag_at(rule, "works"))
            add_step(steps,
                     format_text("%s `interactctl allow %s`. %s %s",
                                 flag_at(rule, "required") ? "It needs" : "It works better after",
                                 member_text(rule, "rule"), member_text(rule, "gives"),
                                 member_text(rule, "cost")));
    }
    json_decref(rules);
}

json_t *games_next_steps(const struct arguments *arguments, interact_client *client,
                         const char *start)
{
    json_t *steps = checked(json_array());
    interact_client *service = try_connect_service(arguments, NULL);
    if (!service)
        add_step(steps,
                 format_text("The service is not running, so no game is played yet. "
                             "`interactctl service enable` starts it now and at each login."));
    else if (!login_method())
        add_step(steps, format_text("The service does not start at login, so this lasts only until "
                                    "you log out. `interactctl service enable` sees to that."));
    interact_disconnect(service);
    add_rule_steps(steps, start);
    json_t *windows = call(client, "window.list", NULL);
    if (windows && !json_object_get(windows, "source"))
        add_step(steps, format_text("No desktop tells which window has the focus, so the service "
                                    "cannot find the game. `interactctl doctor` says what to do."));
    json_decref(windows);
    return steps;
}

void print_next_steps(const json_t *result)
{
    const json_t *steps = json_object_get(result, "next_steps");
    for (size_t i = 0; i < json_array_size(steps); i++)
        print_line("- %s", json_string_value(json_array_get(steps, i)));
}

static void print_added(const json_t *result)
{
    const char *app = member_text(result, "app");
    print_line("Added %s as %s, with the starting point \"%s\".", member_text(result, "name"), app,
               member_text(result, "start"));
    print_next_steps(result);
    bool is_ready = json_array_size(json_object_get(result, "next_steps")) == 0;
    if (strcmp(app, DESKTOP_APP) == 0)
        puts("It plays whenever no listed game has the focus.");
    else
        printf("%s the game as you always do. It is played while its window has the focus.\n",
               is_ready ? "Start" : "Then start");
    print_line("`interactctl bindings --app %s` shows its bindings, and `bind` changes them.", app);
}

static json_t *describe_addition(const struct arguments *arguments, const json_t *game)
{
    json_t *parameters = installed_game_parameters(game);
    const char *start = "pad";
    if (flag_at(game, "is_desktop")) {
        json_object_set_new(parameters, "app", json_string(DESKTOP_APP));
        start = "desktop";
    } else if (arguments->texts[FLAG_APP]) {
        json_object_set_new(parameters, "app", argument_to_json(arguments->texts[FLAG_APP]));
    }
    json_object_set_new(parameters, "start",
                        json_string(text_or(arguments->texts[FLAG_START], start)));
    if (arguments->texts[FLAG_NAME])
        json_object_set_new(parameters, "name", argument_to_json(arguments->texts[FLAG_NAME]));
    return parameters;
}

static json_t *add_game(const struct arguments *arguments, interact_client *client,
                        const json_t *game)
{
    json_t *parameters = describe_addition(arguments, game);
    json_t *result = call(client, "game.add", json_incref(parameters));
    if (result) {
        json_object_update_missing(result, parameters);
        json_t *steps = games_next_steps(arguments, client, member_text(parameters, "start"));
        json_array_append(steps, json_object_get(game, "notice"));
        json_object_set_new(result, "next_steps", steps);
    }
    json_decref(parameters);
    return result;
}

int run_games_add(const struct arguments *arguments)
{
    int ways = (arguments->operand_count - 1) + (arguments->texts[FLAG_WINDOW] != NULL) +
               (arguments->texts[FLAG_PROGRAM] != NULL);
    if (ways != 1) {
        complain("games add takes one of: a name, in quotes if it has spaces; --window; or "
                 "--program PATH");
        return EXIT_USAGE;
    }
    interact_client *client = connect_client(arguments, 0);
    json_t *game = client ? find_game(arguments, client) : NULL;
    json_t *result = game ? add_game(arguments, client, game) : NULL;
    json_decref(game);
    return answer(arguments, client, result, print_added);
}
