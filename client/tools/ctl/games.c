/* interactctl games */
#include <string.h>

#include "access_rules.h"
#include "changes.h"
#include "commands.h"
#include "connect.h"
#include "games_add.h"
#include "installed_games.h"
#include "json.h"
#include "output.h"
#include "table.h"

static const char *state_of(const json_t *game)
{
    if (!flag_at(game, "on"))
        return "off";
    if (flag_at(game, "focused"))
        return "has the focus";
    return flag_at(game, "running") ? "running" : "not running";
}

static void print_notices(const json_t *games)
{
    for (size_t i = 0; i < json_array_size(games); i++) {
        const json_t *game = json_array_get(games, i);
        if (json_object_get(game, "notice"))
            print_line("%s: %s", member_text(game, "app"), member_text(game, "notice"));
    }
}

static void print_missing_rules(const json_t *games)
{
    json_t *missing = access_rules_missing(games);
    for (size_t i = 0; i < json_array_size(missing); i++) {
        const json_t *rule = json_array_get(missing, i);
        print_line("%s cannot be played through Interact until you run `interactctl allow %s`.",
                   member_text(rule, "game"), member_text(rule, "rule"));
    }
    json_decref(missing);
}

static void print_games(const json_t *result)
{
    const json_t *games = json_object_get(result, "games");
    for (size_t i = 0; i < json_array_size(games); i++) {
        json_t *game = json_array_get(games, i);
        json_object_set_new(game, "state", json_string(state_of(game)));
    }
    if (json_array_size(games) == 0)
        puts("No game is listed. `interactctl games installed` shows what you can add.");
    else
        print_table(games, (const char *[]){"app", "name", "start", "state", NULL});
    print_missing_rules(games);
    print_notices(games);
    print_problems(result);
    print_warnings(result);
}

static int list(const struct arguments *arguments)
{
    return ask(arguments, "game.list", NULL, print_games);
}

static void print_installed(const json_t *games)
{
    for (size_t i = 0; i < json_array_size(games); i++) {
        json_t *game = json_array_get(games, i);
        if (json_object_get(game, "game"))
            json_object_set_new(game, "note",
                                json_sprintf("listed as %s", member_text(game, "game")));
        else if (json_object_size(json_object_get(game, "match")) == 0)
            json_object_set_new(game, "note", json_string("add it by its window"));
    }
    if (json_array_size(games) == 0) {
        puts("No game was found in the desktop's menu or in Steam.");
    } else {
        print_table(games, (const char *[]){"app", "name", "source", "note", NULL});
        puts("`interactctl games add APP` adds one.");
    }
    puts("For any other game, start it and run `interactctl games add --window`.");
}

static int list_installed(const struct arguments *arguments)
{
    interact_client *client = connect_client(arguments, CONNECT_MANUAL_CLOCK);
    json_t *listed = call(client, "game.list", NULL);
    json_t *games = listed ? installed_games_list() : NULL;
    for (size_t i = 0; i < json_array_size(games); i++) {
        json_t *game = json_array_get(games, i);
        const json_t *same = installed_games_find_same(json_object_get(listed, "games"), game);
        if (same)
            json_object_set(game, "game", json_object_get(same, "app"));
    }
    json_decref(listed);
    return answer(arguments, client, games, print_installed);
}

static void print_set(const json_t *result)
{
    const json_t *line = json_array_get(json_object_get(result, "added"), 0);
    if (line)
        print_line("%s now has %s = %s.", member_text(result, "app"), member_text(line, "key"),
                   member_text(line, "value"));
    bool has_removed = line ? print_replaced(result) : print_removed(result);
    if (!line && !has_removed)
        puts("No line has changed.");
    print_next_steps(result);
}

/* The service refuses any other word for "on", and any key that it does not know. */
static json_t *value_to_json(const char *key, const char *value)
{
    static const char *const words[] = {"no", "yes", "off", "on", "false", "true", "0", "1"};
    if (strcmp(key, "on") != 0)
        return argument_to_json(value);
    for (size_t i = 0; i < sizeof words / sizeof words[0]; i++) {
        if (strcasecmp(value, words[i]) == 0)
            return json_boolean(i % 2);
    }
    complain("on takes yes or no, not \"%s\"", value);
    return NULL;
}

static int set(const struct arguments *arguments)
{
    const char *key = arguments->operands[2];
    const char *text = text_or(arguments->operands[3], "");
    json_t *parameters = json_object();
    if (strcmp(key, "app") == 0)
        complain("a game's id cannot be changed, since your bindings are kept under it");
    else
        json_object_set_new(parameters, key, value_to_json(key, text));
    if (json_object_size(parameters) == 0) {
        json_decref(parameters);
        return EXIT_USAGE;
    }
    json_object_set_new(parameters, "app", argument_to_json(arguments->operands[1]));
    interact_client *client = connect_client(arguments, 0);
    json_t *result = call(client, "game.set", parameters);
    if (result && strcmp(key, "start") == 0)
        json_object_set_new(result, "next_steps", games_next_steps(arguments, client, text));
    return answer(arguments, client, result, print_set);
}

static void print_removal(const json_t *result)
{
    print_line("%s is no longer listed. Your bindings for it stay.", member_text(result, "app"));
    print_removed(result);
}

static int remove_game(const struct arguments *arguments)
{
    return ask(arguments, "game.remove",
               json_pack("{so}", "app", argument_to_json(arguments->operands[1])), print_removal);
}

int run_games(const struct arguments *arguments)
{
    static const struct verb {
        const char *name;
        int least_operands; /* after the verb */
        int most_operands;
        uint64_t flags;
        int (*run)(const struct arguments *arguments);
    } verbs[] = {
        {"list", 0, 0, 0, list},
        {"installed", 0, 0, 0, list_installed},
        {"add", 0, 3, GAMES_ADD_FLAGS, run_games_add},
        {"set", 2, 3, 0, set},
        {"remove", 1, 1, 0, remove_game},
    };
    const char *name = text_or(arguments->operands[0], "list");
    int count = arguments->operand_count - (arguments->operands[0] != NULL);
    for (const struct verb *verb = verbs; verb < verbs + sizeof verbs / sizeof verbs[0]; verb++) {
        bool fits = count >= verb->least_operands && count <= verb->most_operands &&
                    !arguments_stray_flag(arguments, verb->flags);
        if (strcmp(name, verb->name) == 0 && fits)
            return verb->run(arguments);
    }
    complain("expected list, installed, add NAME, set ID KEY [VALUE] or remove ID; only add takes "
             "options");
    return EXIT_USAGE;
}
