#include "device_rules.h"

#include "alloc.h"
#include "assignment.h"
#include "spelling.h"
#include "twins.h"

enum {
    MAX_RULES = 256,
    MAX_RANGES = 64,
};

static const char RANGE_SUFFIX[] = ".range";

static bool reject_key(const char *key, const char *const *known, struct failure *failure)
{
    fail(failure, FAILURE_INVALID, "\"%.128s\" is not a key of this section", key);
    struct spelling spelling = {.typed = key};
    for (const char *const *name = known; *name; name++)
        spelling_offer(&spelling, *name);
    spelling_suggest(&spelling, failure);
    for (const char *const *name = known; !spelling.nearest && *name; name++)
        failure_append(failure, "%s%s", name == known ? "; it has: " : ", ", *name);
    return false;
}

static bool check_profile(const char *name, struct failure *failure)
{
    return name_is_file_name(name) ||
           fail(failure, FAILURE_INVALID, "a profile's name must be " FILE_NAME_RULE);
}

static int parse_player(const char *text)
{
    char *end;
    long player = strtol(text, &end, 10);
    return end != text && !*end && player >= 1 && player <= MAX_PLAYERS ? (int)player : 0;
}

static bool parse_pin(struct device_rule *rule, const char *text, struct failure *failure)
{
    char *copy = alloc_text(strcasecmp(text, "none") == 0 || strcmp(text, "0") == 0 ? "" : text);
    player_set players = 0;
    bool valid = true;
    for (char *rest = copy; rest;) {
        const char *item = strsep(&rest, ", \t");
        valid &= !*item || parse_player(item);
        players |= only_player(parse_player(item));
    }
    free(copy);
    if (!valid)
        return fail(failure, FAILURE_INVALID, "\"player\" takes numbers from 1 to %d, or \"none\"",
                    MAX_PLAYERS);
    rule->pinned = *text;
    rule->players = players;
    return true;
}

static bool is_axis(const char *name)
{
    for (size_t i = 0; device_class_at(i); i++) {
        uint16_t index = input_find(device_class_at(i), name, strlen(name), NULL);
        if (index != INPUT_NONE && device_class_at(i)->inputs[index].type == VALUE_AXIS)
            return true;
    }
    return false;
}

static bool add_range(struct device_rule *rule, const struct setting *line, struct failure *failure)
{
    int length = (int)(strlen(line->key) - strlen(RANGE_SUFFIX));
    struct axis_range range = {.input = alloc_format("%.*s", length, line->key)};
    bool valid = is_axis(range.input)
                     ? setting_to_range(line->value, range.positions, &range.count, failure)
                     : fail(failure, FAILURE_INVALID,
                            "\"%.128s\" is no axis, such as axis/2 or trigger_left", range.input);
    if (valid && rule->range_count == MAX_RANGES)
        valid = fail(failure, FAILURE_LIMIT, "past the limit of %d ranges of a device", MAX_RANGES);
    if (!valid) {
        free(range.input);
        return false;
    }
    rule->ranges =
        array_reserve(rule->ranges, &rule->range_capacity, rule->range_count + 1, sizeof range);
    rule->ranges[rule->range_count++] = range;
    return true;
}

static struct device_rule *rule_named(struct device_rules *rules, const char *name,
                                      struct failure *failure)
{
    uint32_t index;
    if (name_map_find(&rules->names, name, strlen(name), &index))
        return &rules->rules[index];
    if (!*name || unit_length(name) != strlen(name)) {
        fail(failure, FAILURE_INVALID,
             "a device's name is made of letters, digits, \"_\" and \"-\"");
        return NULL;
    }
    if (rules->count == MAX_RULES) {
        fail(failure, FAILURE_LIMIT, "past the limit of %d devices", MAX_RULES);
        return NULL;
    }
    rules->rules =
        array_reserve(rules->rules, &rules->capacity, rules->count + 1, sizeof *rules->rules);
    struct device_rule *rule = &rules->rules[rules->count];
    rule->name = alloc_text(name);
    name_map_add(&rules->names, rule->name, (uint32_t)rules->count++);
    return rule;
}

static bool apply_device_line(struct device_rules *rules, const char *name,
                              const struct setting *line, struct failure *failure)
{
    struct device_rule *rule = rule_named(rules, name, failure);
    const char *dot = strrchr(line->key, '.');
    if (!rule)
        return false;
    if (dot && strcmp(dot, RANGE_SUFFIX) == 0)
        return add_range(rule, line, failure);
    if (strcmp(line->key, "player") == 0)
        return parse_pin(rule, line->value, failure);
    if (strcmp(line->key, "match") == 0) {
        rule->match = *line->value ? line->value : NULL;
        return true;
    }
    if (strcmp(line->key, "profile") != 0)
        return reject_key(
            line->key, (const char *[]){"match", "player", "profile", "AXIS.range", NULL}, failure);
    if (*line->value && !check_profile(line->value, failure))
        return false;
    rule->profile = *line->value ? line->value : NULL;
    return true;
}

static bool apply_player_line(struct device_rules *rules, const char *number,
                              const struct setting *line, struct failure *failure)
{
    int player = parse_player(number);
    if (!player)
        return fail(failure, FAILURE_INVALID, "a player's section is [player N], from 1 to %d",
                    MAX_PLAYERS);
    if (strcmp(line->key, "profile") != 0)
        return reject_key(line->key, (const char *[]){"profile", NULL}, failure);
    if (!check_profile(line->value, failure))
        return false;
    rules->profiles[player - 1] = line->value;
    return true;
}

/* Returns what follows the word in a section's name, or NULL if it starts otherwise. */
static const char *after_word(const char *section, const char *word)
{
    size_t length = strlen(word);
    return strncmp(section, word, length) == 0 ? section + length + strspn(section + length, " \t")
                                               : NULL;
}

static bool apply_line(struct device_rules *rules, const struct setting *line,
                       struct failure *failure)
{
    const char *name = after_word(line->section, "device");
    const char *number = after_word(line->section, "player");
    if (name)
        return apply_device_line(rules, name, line, failure);
    if (number)
        return apply_player_line(rules, number, line, failure);
    if (strcmp(line->section, "service") != 0)
        return fail(failure, FAILURE_INVALID,
                    "[%.128s] is none of [service], [player N] and [device NAME]", line->section);
    return strcmp(line->key, "backends") == 0 || strcmp(line->key, "keyboard_layout") == 0 ||
           reject_key(line->key, (const char *[]){"backends", "keyboard_layout", NULL}, failure);
}

static void check_matches(struct device_rules *rules)
{
    const struct settings *file = rules->file;
    for (size_t i = 0; i < file->section_count; i++) {
        const char *name = after_word(file->sections[i].name, "device");
        uint32_t index;
        if (name && name_map_find(&rules->names, name, strlen(name), &index) &&
            !rules->rules[index].match)
            problems_add(
                &rules->problems, file->file, file->sections[i].line,
                "the section needs \"match\": an id, serial or port from `interactctl devices`");
    }
}

struct device_rules *device_rules_create(struct settings *file)
{
    struct device_rules *rules = alloc_zeroed(1, sizeof *rules);
    rules->file = file;
    problems_add_all(&rules->problems, &file->problems);
    for (size_t i = 0; i < file->count && !problems_overwhelm(&rules->problems); i++) {
        struct failure failure;
        if (!apply_line(rules, &file->lines[i], &failure))
            problems_add(&rules->problems, file->file, file->lines[i].line, failure.message);
    }
    check_matches(rules);
    return rules;
}

void device_rules_destroy(struct device_rules *rules)
{
    if (!rules)
        return;
    for (size_t i = 0; i < rules->count; i++) {
        struct device_rule *rule = &rules->rules[i];
        for (size_t range = 0; range < rule->range_count; range++)
            free(rule->ranges[range].input);
        free(rule->ranges);
        free(rule->name);
    }
    free(rules->rules);
    name_map_finish(&rules->names);
    problems_finish(&rules->problems);
    settings_unref(rules->file);
    free(rules);
}

static const struct device_rule *find_match(const struct device_rules *rules,
                                            const struct device *device)
{
    for (size_t i = 0; i < rules->count; i++) {
        if (device_rule_matches(&rules->rules[i], device))
            return &rules->rules[i];
    }
    return NULL;
}

/* With sections for a left and a right stick, nothing says which of the two this one is. */
static const struct device_rule *find_follower(const struct device_rules *rules,
                                               const struct device *device)
{
    const struct device_rule *found = NULL;
    for (size_t i = 0; i < rules->count; i++) {
        if (!device_rule_follows(&rules->rules[i], device))
            continue;
        if (found)
            return NULL;
        found = &rules->rules[i];
    }
    return found;
}

const struct device_rule *device_rules_find(const struct device_rules *rules,
                                            const struct device *device)
{
    if (!rules || (device->whole && !device_is_twin(device)))
        return NULL;
    const struct device_rule *rule = find_match(rules, device);
    if (rule)
        return rule;
    return device->whole ? device_rules_find(rules, device->whole) : find_follower(rules, device);
}

const struct device_rule *device_rules_find_identity(const struct device_rules *rules,
                                                     const struct device *device)
{
    const char *identity = device_identity(device);
    for (size_t i = 0; rules && *identity && i < rules->count; i++) {
        const struct device_rule *rule = &rules->rules[i];
        if (rule->match && rule->profile && strcasecmp(rule->match, identity) == 0)
            return rule;
    }
    return NULL;
}

void device_rules_slot_profile(const struct device_rules *rules, int player,
                               char out_profile[MAX_NAME + 1])
{
    if (rules && rules->profiles[player - 1])
        snprintf(out_profile, MAX_NAME + 1, "%s", rules->profiles[player - 1]);
    else
        snprintf(out_profile, MAX_NAME + 1, "player%d", player);
}
