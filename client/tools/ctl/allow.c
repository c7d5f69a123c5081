/* interactctl allow */
#include <unistd.h>

#include "access_rules.h"
#include "commands.h"
#include "connect.h"
#include "json.h"
#include "output.h"

static void print_rules(const json_t *rules)
{
    for (size_t i = 0; i < json_array_size(rules); i++) {
        const json_t *rule = json_array_get(rules, i);
        print_line("%s: %s", member_text(rule, "rule"),
                   flag_at(rule, "works") ? "allowed" : "not allowed");
        print_line("  %s", member_text(rule, "gives"));
        print_line("  %s", member_text(rule, "cost"));
    }
}

static void print_installed(const json_t *result)
{
    char *removal = access_rule_describe_removal(member_text(result, "rule"));
    print_line("The rule is installed. %s", removal);
    free(removal);
}

int run_allow(const struct arguments *arguments)
{
    json_t *rules = access_rules_list(NULL);
    const char *name = arguments->operands[0];
    if (!name)
        return answer(arguments, NULL, rules, print_rules);

    /* The cost comes first, so that the user can still decline to give the password. */
    const json_t *rule = find_by(rules, "rule", name);
    bool is_known = rule != NULL;
    if (rule && !arguments->texts[FLAG_JSON]) {
        print_line("%s %s", member_text(rule, "gives"), member_text(rule, "cost"));
        if (geteuid() != 0)
            puts("The request for the password names /bin/sh, which installs the rule.");
        fflush(stdout);
    }
    json_decref(rules);
    char *problem;
    if (access_rule_install(name, &problem))
        return answer(arguments, NULL, json_pack("{ss}", "rule", name), print_installed);
    complain("%s", problem);
    free(problem);
    return is_known ? EXIT_FAILURE : EXIT_USAGE;
}
