/* interactctl apps, players, assign and profile */
#include <stdlib.h>
#include <string.h>

#include "changes.h"
#include "commands.h"
#include "connect.h"
#include "devices.h"
#include "json.h"
#include "output.h"
#include "table.h"

static void print_apps(const json_t *apps)
{
    if (json_array_size(apps) == 0)
        puts("No game has run yet.");
    else
        print_table(apps, (const char *[]){"app", "name", "running", NULL});
}

int run_apps(const struct arguments *arguments)
{
    return ask(arguments, "app.list", NULL, print_apps);
}

static void print_players(const json_t *players)
{
    for (size_t i = 0; i < json_array_size(players); i++) {
        json_t *player = json_array_get(players, i);
        if (!json_object_get(player, "app"))
            json_object_set_new(player, "app", json_string("(every game)"));
    }
    print_table(players, (const char *[]){"app", "player", "profile", "devices", NULL});
}

int run_players(const struct arguments *arguments)
{
    return ask(arguments, "player.list", NULL, print_players);
}

int run_assign(const struct arguments *arguments)
{
    const char *player = arguments->operands[1];
    json_t *pin = json_null();
    if (strcasecmp(player, "auto") != 0)
        pin = argument_to_json(player);
    return configure_device(arguments, connect_client(arguments, 0),
                            json_pack("{so}", "player", pin));
}

static void print_profiles(const json_t *profiles)
{
    print_table(profiles, (const char *[]){"profile", "stock", "players", NULL});
}

static void print_change(const json_t *result)
{
    print_removed(result);
}

int run_profile(const struct arguments *arguments)
{
    static const struct verb {
        const char *name;
        const char *method;
        const char *keys[3]; /* the parameters that its operands give */
        void (*print)(const json_t *result);
    } verbs[] = {
        {"list", "profile.list", {NULL}, print_profiles},
        {"create", "profile.create", {"profile"}, print_nothing},
        {"copy", "profile.create", {"from", "profile"}, print_nothing},
        {"use", "profile.use", {"profile"}, print_change},
        {"remove", "profile.remove", {"profile"}, print_change},
    };
    const struct verb *verb = verbs;
    const struct verb *end = verbs + sizeof verbs / sizeof verbs[0];
    while (verb < end && strcmp(verb->name, arguments->operands[0]) != 0)
        verb++;
    int names = arguments->operand_count - 1;
    if (verb == end || verb->keys[names] || (names > 0 && !verb->keys[names - 1]) ||
        (arguments->texts[FLAG_PLAYER] && strcmp(verb->name, "use") != 0)) {
        complain("expected list, create NAME, copy FROM TO, use NAME [--player N] or remove NAME");
        return EXIT_USAGE;
    }

    json_t *parameters = json_object();
    for (int i = 0; i < names; i++)
        json_object_set_new(parameters, verb->keys[i],
                            argument_to_json(arguments->operands[i + 1]));
    if (arguments->texts[FLAG_PLAYER])
        json_object_set_new(parameters, "player",
                            json_integer((int)arguments->numbers[FLAG_PLAYER]));
    return ask(arguments, verb->method, parameters, verb->print);
}
