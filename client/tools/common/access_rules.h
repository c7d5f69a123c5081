/*
 * Our udev rules, each of which gives the user's programs more devices: what each is for, what it
 * costs, whether it is needed, and how it is installed. A rule is a JSON object with these members:
 *
 *     rule      its name: "uinput", "keyboards", "pads", "cursors" or "pedals"
 *     gives     a sentence
 *     cost      a sentence
 *     works     the user may open those devices now, with this rule or without
 *     required  the starting point does not work without it; else it only works less well
 */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* Returns a list of the rules that a starting point has use for, or of all rules for NULL. */
json_t *access_rules_list(const char *start);

/*
 * Returns the rules without which some of the listed games that are on cannot be played. Each also
 * has "game", the name of the first such game.
 */
json_t *access_rules_missing(const json_t *games);

/* Returns a sentence that says how to undo access_rule_install(), for the caller to free. */
char *access_rule_describe_removal(const char *name);

/*
 * Installs a rule as root, through pkexec, and makes it take effect. It waits while the user is
 * asked for a password, so a window calls it on another thread. On failure, the problem is a
 * sentence for the caller to free.
 */
bool access_rule_install(const char *name, char **out_problem);
