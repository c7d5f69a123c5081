#include "device_rules.h"

#include "alloc.h"
#include "ascii.h"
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
    if (spelling.nearest)
        return false;
    failure_append(failure, "; it has: %s", known[0]);
    for (const char *const *name = known + 1; *name; name++)
        failure_append(failure, ", %s", *name);
    return false;
}

/* Returns 0 unless the text is a player's number. */
static int parse_player(const char *text)
{
    char *end;
    long player = strtol(text, &end, 10);
    if (end == text || *end || player < 1 || player > MAX_PLAYERS)
        return 0;
    return (int)player;
}

static bool parse_players(const char *text, player_set *out_players)
{
    char *copy = alloc_text(text);
    bool is_valid = true;
    char *rest = copy;
    while (true) {
        const char *item = ini_next_item(&rest, ", \t");
        if (!item)
            break;
        int player = parse_player(item);
        if (player == 0)
            is_valid = false;
        *out_players |= only_player(player);
    }
    free(copy);
    return is_valid && *out_players;
}

static bool parse_pin(struct device_rule *rule, const char *text, struct failure *failure)
{
    bool is_automatic = !*text || ascii_case_equal(text, "auto");
    bool is_nobody = ascii_case_equal(text, "none") || strcmp(text, "0") == 0;
    player_set players = 0;
    if (!is_automatic && !is_nobody && !parse_players(text, &players))
        return fail(failure, FAILURE_INVALID,
                    "\"player\" takes numbers from 1 to %d, \"none\" or \"auto\"", MAX_PLAYERS);
    rule->says_player = true;
    rule->pinned = !is_automatic;
    rule->players = players;
    return true;
}

/* An empty name gives NULL. */
static bool set_profile(char **profile, const char *name, struct failure *failure)
{
    if (*name && !name_is_file_name(name))
        return fail(failure, FAILURE_INVALID, "a profile's name must be " FILE_NAME_RULE);
    free(*profile);
    *profile = NULL;
    if (*name)
        *profile = alloc_text(name);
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

static void append_range(struct device_rule *rule, const struct axis_range *range)
{
    rule->ranges =
        array_reserve(rule->ranges, &rule->range_capacity, rule->range_count + 1, sizeof *range);
    rule->ranges[rule->range_count++] = *range;
}

static bool read_range(const struct device_rule *rule, const char *text, struct axis_range *range,
                       struct failure *failure)
{
    if (!is_axis(range->input))
        return fail(failure, FAILURE_INVALID,
                    "\"%.128s\" is no axis, such as axis/2 or trigger_left", range->input);
    if (!ini_to_range(text, range->positions, &range->count, failure))
        return false;
    if (rule->range_count == MAX_RANGES)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d ranges of a device", MAX_RANGES);
    return true;
}

static bool add_range(struct device_rule *rule, const struct ini_line *line,
                      struct failure *failure)
{
    int length = (int)(strlen(line->key) - strlen(RANGE_SUFFIX));
    struct axis_range range = {.input = alloc_format("%.*s", length, line->key)};
    if (!read_range(rule, line->value, &range, failure)) {
        free(range.input);
        return false;
    }
    append_range(rule, &range);
    return true;
}

/* Finds the rule of that name, or adds one. Fails for a bad name, and past the limit. */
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
    rule->path_name = rule->name;
    name_map_add(&rules->names, rule->name, (uint32_t)rules->count++);
    return rule;
}

static bool apply_device_line(struct device_rules *rules, const char *name,
                              const struct ini_line *line, struct failure *failure)
{
    static const char *const keys[] = {"match", "player", "profile", "like", "AXIS.range", NULL};
    struct device_rule *rule = rule_named(rules, name, failure);
    if (!rule)
        return false;
    if (!rule->line)
        rule->line = line->section_line;
    const char *dot = strrchr(line->key, '.');
    if (dot && strcmp(dot, RANGE_SUFFIX) == 0)
        return add_range(rule, line, failure);
    if (strcmp(line->key, "player") == 0)
        return parse_pin(rule, line->value, failure);
    if (strcmp(line->key, "profile") == 0) {
        rule->says_profile = true;
        return set_profile(&rule->profile, line->value, failure);
    }
    if (strcmp(line->key, "match") == 0) {
        rule->match = *line->value ? line->value : NULL;
        return true;
    }
    if (strcmp(line->key, "like") == 0) {
        rule->like = line;
        return true;
    }
    return reject_key(line->key, keys, failure);
}

static bool apply_player_line(struct device_rules *rules, const char *number,
                              const struct ini_line *line, struct failure *failure)
{
    int player = parse_player(number);
    if (!player)
        return fail(failure, FAILURE_INVALID, "a player's section is [player N], from 1 to %d",
                    MAX_PLAYERS);
    if (strcmp(line->key, "profile") != 0)
        return reject_key(line->key, (const char *[]){"profile", NULL}, failure);
    return set_profile(&rules->profiles[player - 1], line->value, failure);
}

/* Returns what follows the word in a section's name, with or without a space; or NULL. */
static const char *after_word(const char *section, const char *word)
{
    size_t length = strlen(word);
    if (strncmp(section, word, length) != 0)
        return NULL;
    if (section[length] == ' ')
        length++;
    return section + length;
}

static bool apply_line(struct device_rules *rules, const struct ini_line *line,
                       struct failure *failure)
{
    static const char *const service_keys[] = {"backends", "keyboard_layout", NULL};
    const char *name = after_word(line->section, "device");
    const char *number = after_word(line->section, "player");
    if (name)
        return apply_device_line(rules, name, line, failure);
    if (number)
        return apply_player_line(rules, number, line, failure);
    if (strcmp(line->section, "service") != 0)
        return fail(failure, FAILURE_INVALID,
                    "[%.128s] is none of [service], [player N] and [device NAME]", line->section);
    if (!store_list_has((char *const *)service_keys, line->key))
        return reject_key(line->key, service_keys, failure);
    return true;
}

static bool check_match(const struct device_rules *rules, const struct device_rule *rule,
                        struct failure *failure)
{
    if (!rule->match)
        return fail(
            failure, FAILURE_INVALID,
            "the section needs \"match\": an id, serial or port from `interactctl devices`");
    for (const struct device_rule *earlier = rules->rules; earlier < rule; earlier++) {
        if (earlier->match && ini_names_are_alike(earlier->match, rule->match))
            return fail(failure, FAILURE_INVALID,
                        "[device %s] on line %d has the same \"match\", so this section is never "
                        "used; join the two",
                        earlier->name, earlier->line);
    }
    return true;
}

static bool has_range(const struct device_rule *rule, const char *input)
{
    for (size_t i = 0; i < rule->range_count; i++) {
        if (strcmp(rule->ranges[i].input, input) == 0)
            return true;
    }
    return false;
}

static void inherit(struct device_rule *rule, const struct device_rule *base)
{
    rule->path_name = base->name;
    if (!rule->says_player) {
        rule->pinned = base->pinned;
        rule->players = base->players;
    }
    if (!rule->says_profile && base->profile)
        rule->profile = alloc_text(base->profile);
    for (size_t i = 0; i < base->range_count; i++) {
        struct axis_range range = base->ranges[i];
        if (has_range(rule, range.input))
            continue;
        range.input = alloc_text(range.input);
        append_range(rule, &range);
    }
}

/* Gives a rule what it does not say itself, from the one that its "like" names. */
static bool follow_like(const struct device_rules *rules, struct device_rule *rule,
                        struct failure *failure)
{
    struct spelling spelling = {.typed = rule->like->value};
    for (const struct device_rule *base = rules->rules; base < rules->rules + rules->count;
         base++) {
        if (base->like)
            continue;
        if (ascii_case_equal(base->name, rule->like->value)) {
            inherit(rule, base);
            return true;
        }
        spelling_offer(&spelling, base->name);
    }
    fail(failure, FAILURE_NOT_FOUND, "there is no [device %.128s] that is not itself like another",
         rule->like->value);
    spelling_suggest(&spelling, failure);
    return false;
}

struct device_rules *device_rules_create(struct ini_file *file)
{
    struct device_rules *rules = alloc_zeroed(1, sizeof *rules);
    struct problems *problems = &rules->problems;
    struct failure failure;
    rules->file = file;
    problems_add_all(problems, &file->problems);
    for (size_t i = 0; i < file->count && !problems_overwhelm(problems); i++) {
        const struct ini_line *line = &file->lines[i];
        if (!apply_line(rules, line, &failure) || !ini_check_unique(line, &failure))
            problems_add(problems, file->file, line->line, failure.message);
    }
    for (size_t i = 0; i < rules->count; i++) {
        struct device_rule *rule = &rules->rules[i];
        if (!check_match(rules, rule, &failure))
            problems_add(problems, file->file, rule->line, failure.message);
        if (rule->like && !follow_like(rules, rule, &failure))
            problems_add(problems, file->file, rule->like->line, failure.message);
    }
    return rules;
}

static void resolve_profile(char **profile, char *const *profiles)
{
    char found[MAX_NAME + 1];
    if (!*profile || !profile_find(profiles, *profile, found, &(struct failure){0}))
        return;
    free(*profile);
    *profile = alloc_text(found);
}

/* Fails for a line that names a profile, or something for [service], which does not exist. */
static bool check_names(const struct ini_line *line, char *const *profiles,
                        service_line_check *check, void *data, struct failure *failure)
{
    if (strcmp(line->section, "service") == 0)
        return !check || check(data, line, failure);
    if (strcmp(line->key, "profile") != 0 || !name_is_file_name(line->value))
        return true;
    char found[MAX_NAME + 1];
    return profile_find(profiles, line->value, found, failure);
}

void device_rules_resolve(struct device_rules *rules, const struct store *store,
                          service_line_check *check, void *data)
{
    const struct ini_file *file = rules->file;
    if (file->count == 0)
        return;
    char **profiles = profiles_list(store);
    for (size_t i = 0; i < MAX_PLAYERS; i++)
        resolve_profile(&rules->profiles[i], profiles);
    for (size_t i = 0; i < rules->count; i++)
        resolve_profile(&rules->rules[i].profile, profiles);

    /* Repeated lines are mistakes already, and a file may have thousands. */
    for (size_t i = 0; i < file->count && !problems_overwhelm(&rules->problems); i++) {
        const struct ini_line *line = &file->lines[i];
        struct failure failure;
        if (!line->earlier_line && !check_names(line, profiles, check, data, &failure))
            problems_add(&rules->problems, file->file, line->line, failure.message);
    }
    store_free_list(profiles);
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
        free(rule->profile);
        free(rule->name);
    }
    for (size_t i = 0; i < MAX_PLAYERS; i++)
        free(rules->profiles[i]);
    free(rules->rules);
    name_map_finish(&rules->names);
    problems_finish(&rules->problems);
    ini_unref(rules->file);
    free(rules);
}

static const struct device_rule *find_match(const struct device_rules *rules,
                                            const struct device *device)
{
    const struct device_rule *found = NULL;
    enum device_match best = MATCH_NONE;
    for (size_t i = 0; i < rules->count; i++) {
        enum device_match match = device_match(rules->rules[i].match, device);
        if (match > best) {
            found = &rules->rules[i];
            best = match;
        }
    }
    return found;
}

/*
 * Finds the rule that follows the device from another port. If two would, as for a left and a right
 * stick, nothing says which one this is, so it returns NULL.
 */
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
    if (device->whole)
        return device_rules_find(rules, device->whole);
    return find_follower(rules, device);
}

const struct device_rule *device_rules_find_identity(const struct device_rules *rules,
                                                     const struct device *device)
{
    const char *identity = device_identity(device);
    if (!rules || !*identity)
        return NULL;
    for (size_t i = 0; i < rules->count; i++) {
        const struct device_rule *rule = &rules->rules[i];
        if (rule->match && rule->profile && ini_names_are_alike(rule->match, identity))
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
