#include "doctor_games.h"

#include <stdlib.h>

#include "access_rules.h"
#include "connect.h"
#include "findings.h"
#include "json.h"
#include "output.h"

/* A note may have named the same fix already. It is given once, under the problem. */
static void report_rule(json_t *findings, const json_t *rule)
{
    char *fix = format_text("interactctl allow %s", member_text(rule, "rule"));
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *finding = json_array_get(findings, i);
        if (starts_with(member_text(finding, "fix"), fix))
            json_object_del(finding, "fix");
    }
    add_finding(findings, "games", LEVEL_PROBLEM, fix, "%s needs the udev rule \"%s\". %s",
                member_text(rule, "game"), member_text(rule, "rule"), member_text(rule, "gives"));
    free(fix);
}

void examine_games(json_t *findings, interact_client *client)
{
    /* A daemon of another version may not know the method, and its version is then the finding. */
    interact_error *error = NULL;
    json_t *result = try_call(client, "game.list", NULL, &error);
    interact_error_destroy(error);
    json_t *missing = access_rules_missing(json_object_get(result, "games"));
    for (size_t i = 0; i < json_array_size(missing); i++)
        report_rule(findings, json_array_get(missing, i));
    json_decref(missing);
    json_decref(result);
}
