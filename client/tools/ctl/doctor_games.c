#include "doctor_games.h"

#include <stdlib.h>

#include "access_rules.h"
#include "connect.h"
#include "findings.h"
#include "json.h"
#include "output.h"

static void report_rule(json_t *findings, const json_t *game, const json_t *rule)
{
    char *fix = format_text("interactctl allow %s", member_text(rule, "rule"));
    if (!find_by(findings, "fix", fix))
        add_finding(findings, "games", LEVEL_PROBLEM, fix, "%s needs the udev rule \"%s\". %s",
                    member_text(game, "name"), member_text(rule, "rule"),
                    member_text(rule, "gives"));
    free(fix);
}

static void examine_game(json_t *findings, const json_t *game)
{
    json_t *rules = access_rules_list(member_text(game, "start"));
    for (size_t i = 0; i < json_array_size(rules); i++) {
        const json_t *rule = json_array_get(rules, i);
        if (flag_at(rule, "required") && !flag_at(rule, "works"))
            report_rule(findings, game, rule);
    }
    json_decref(rules);
}

void examine_games(json_t *findings, interact_client *client)
{
    /* A daemon of another version may not know the method, and its version is then the finding. */
    interact_error *error = NULL;
    json_t *result = try_call(client, "game.list", NULL, &error);
    interact_error_destroy(error);
    const json_t *games = json_object_get(result, "games");
    for (size_t i = 0; i < json_array_size(games); i++) {
        const json_t *game = json_array_get(games, i);
        if (flag_at(game, "on"))
            examine_game(findings, game);
    }
    json_decref(result);
}
