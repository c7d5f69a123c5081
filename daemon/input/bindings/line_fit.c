#include "line_fit.h"

#include <stdio.h>

#include "binding_text.h"

void game_names_init(struct game_names *game, const struct binding_table *table,
                     const struct script_settings *settings, const struct layers *layers)
{
    *game = (struct game_names){.table = table, .settings = settings, .layers = layers};
    for (size_t layer = 0; layer < layers->game_count; layer++) {
        const struct ini_file *file = layers->files[layer];
        for (size_t i = 0; i < file->count; i++) {
            const char *key = file->lines[i].key;
            uint32_t unused;
            if (strcmp(file->lines[i].section, "settings") == 0 &&
                !name_map_find(&game->own_keys, key, strlen(key), &unused))
                name_map_add(&game->own_keys, key, 0);
        }
    }
}

void game_names_finish(struct game_names *game)
{
    name_map_finish(&game->own_keys);
}

static enum line_fit fit_setting(const struct game_names *game, const struct ini_line *line,
                                 struct failure *failure)
{
    const struct setting *setting = declared_settings_find(&game->settings->declared, line->key);
    if (setting && !setting_parse(setting, line->value, &(struct setting_value){0}, failure))
        return FIT_WRONG;
    uint32_t unused;
    if (setting || service_setting_find(line->key) != SERVICE_SETTING_COUNT ||
        name_map_find(&game->own_keys, line->key, strlen(line->key), &unused))
        return FIT_GOOD;
    fail(failure, FAILURE_NOT_FOUND, "the game declares no setting \"%.128s\"", line->key);
    return FIT_UNKNOWN;
}

static bool is_well_formed(const struct ini_line *line, const struct line_key *key,
                           struct chord_list *out_chords, struct setting_value *out_value)
{
    struct failure unused;
    if (key->kind == KEY_OF_OPTION)
        return setting_parse(option_setting(key->option), line->value, out_value, &unused);
    if (strcmp(key->name, "*") == 0 || option_find(line->key) != OPTION_COUNT)
        return false;
    return chord_list_parse(out_chords, key->device_class, line->value, &unused);
}

/* Returns FIT_GOOD, FIT_IDLE or FIT_UNBOUND. */
static enum line_fit find_effect(const struct binding_table *table, const struct action *action,
                                 const struct line_key *key)
{
    enum line_fit fit = FIT_UNBOUND;
    size_t index = binding_table_row(table, action);
    for (size_t i = 0; i < table->class_count; i++) {
        const struct table_entry *entry = binding_table_entry(table, index, i);
        if (key->device_class && key->device_class != device_class_at(i))
            continue;
        if (table_entry_is_affected(entry, action, key->option))
            return FIT_GOOD;
        if (table_entry_first_chord(entry))
            fit = FIT_IDLE;
    }
    return fit;
}

/* A section may also bind the inputs of another class, by their full paths. */
static enum line_fit fit_common_option(const struct binding_table *table,
                                       const struct line_key *key, struct failure *failure)
{
    if (!key->device_class || option_could_affect_class(key->option, key->device_class))
        return FIT_GOOD;
    for (size_t i = 0; i < table->actions->count; i++) {
        if (find_effect(table, &table->actions->actions[i], key) == FIT_GOOD)
            return FIT_GOOD;
    }
    fail(failure, FAILURE_INVALID, "%s has no effect in [%s]; it works on %s", key->suffix,
         key->device_class->name, option_purpose(key->option));
    return FIT_IDLE;
}

static enum line_fit fit_option(const struct binding_table *table, const struct action *action,
                                const struct line_key *key, struct failure *failure)
{
    enum line_fit fit = find_effect(table, action, key);
    if (fit == FIT_IDLE)
        fail(failure, FAILURE_INVALID,
             "%s has no effect on \"%s\" (%s) with the inputs that it has; it works on %s",
             key->suffix, action->name, value_type_names[action->type],
             option_purpose(key->option));
    if (fit == FIT_UNBOUND && key->device_class)
        fail(failure, FAILURE_INVALID, "%s has no effect while \"%s\" has no input in [%s]",
             key->suffix, action->name, key->device_class->name);
    else if (fit == FIT_UNBOUND)
        fail(failure, FAILURE_INVALID, "%s has no effect while \"%s\" has no input", key->suffix,
             action->name);
    return fit;
}

/* A line that gives an option its default is there to undo another, and needs no effect. */
static bool restores_default(const struct line_key *key, const struct setting_value *value)
{
    struct setting_value initial = setting_default(option_setting(key->option));
    return value->number == initial.number;
}

/* The line that is missing may be in the file for some game, or may be written next. */
static enum line_fit refuse_undefined(const struct binding_table *table, enum command_kind kind,
                                      const char *name, struct failure *failure)
{
    struct spelling spelling = {.typed = name};
    for (size_t i = 0; i < table->commands.count; i++) {
        const struct command *command = &table->commands.list[i];
        if (command->kind == kind && command->file)
            spelling_offer(&spelling, command->name);
    }
    fail(failure, FAILURE_NOT_FOUND, "this has no effect while [%s] has no line for \"%.128s\"",
         kind == COMMAND_MODE ? "modes" : "macros", name);
    spelling_suggest(&spelling, failure);
    if (spelling_is_slip(&spelling))
        return FIT_IDLE;
    return FIT_UNBOUND;
}

static enum line_fit fit_mode(const struct binding_table *table, const char *name,
                              struct failure *failure)
{
    const struct command *mode = commands_find_mode(&table->commands, name);
    if (!mode || mode->file)
        return FIT_GOOD;
    return refuse_undefined(table, COMMAND_MODE, name, failure);
}

/* Gives the first action of a well-formed macro that the game lacks, or else "". */
static enum line_fit fit_macro(const struct action_list *actions, const struct ini_line *line,
                               char out_unknown[MAX_NAME + 1], struct failure *failure)
{
    struct macro macro = {0};
    enum line_fit fit = FIT_GOOD;
    out_unknown[0] = '\0';
    bool is_well_formed = macro_parse(&macro, line->value, failure);
    const char *unknown = macro_find_unknown(&macro, actions);
    if (is_well_formed && unknown) {
        snprintf(out_unknown, MAX_NAME + 1, "%s", unknown);
        fail(failure, FAILURE_NOT_FOUND, "the game declares no action \"%s\"", unknown);
        fit = FIT_UNKNOWN;
    } else if (is_well_formed && !macro_check_fit(&macro, actions, failure)) {
        fit = FIT_WRONG;
    }
    macro_finish(&macro);
    return fit;
}

static enum line_fit fit_action(const struct binding_table *table, const struct line_key *key,
                                const struct chord_list *chords, const struct setting_value *value,
                                struct failure *failure)
{
    if (line_key_is_for_all(key) && restores_default(key, value))
        return FIT_GOOD;
    if (line_key_is_for_all(key))
        return fit_common_option(table, key, failure);

    const struct action *action = binding_table_find(table, key->name);
    if (!action && strncmp(key->name, MACRO_PREFIX, strlen(MACRO_PREFIX)) == 0)
        return refuse_undefined(table, COMMAND_MACRO, key->name + strlen(MACRO_PREFIX), failure);
    if (!action) {
        fail(failure, FAILURE_NOT_FOUND, "the game declares no action \"%.128s\"", key->name);
        return FIT_UNKNOWN;
    }
    if (key->kind == KEY_OF_BINDING) {
        if (!binding_check_fit(action, key->part, chords, failure))
            return FIT_WRONG;
        return FIT_GOOD;
    }
    if (!binding_check_option(action, key->option, failure))
        return FIT_WRONG;
    if (restores_default(key, value))
        return FIT_GOOD;
    return fit_option(table, action, key, failure);
}

static enum line_fit fit_binding_or_option(const struct binding_table *table,
                                           const struct ini_line *line, const struct line_key *key,
                                           struct failure *failure)
{
    struct chord_list chords = {0};
    struct setting_value value = {0};
    enum line_fit fit = FIT_GOOD;
    if (is_well_formed(line, key, &chords, &value))
        fit = fit_action(table, key, &chords, &value, failure);
    chord_list_finish(&chords);
    return fit;
}

enum line_fit line_fit(const struct game_names *game, const struct ini_line *line,
                       struct failure *failure)
{
    struct line_key key = line_key_parse(line->section, line->key);
    if (key.kind == KEY_OF_MACRO)
        return fit_macro(game->table->actions, line, key.name, failure);
    if (key.kind == KEY_OF_SETTING && strcmp(key.name, "*") != 0 && !key.mode)
        return fit_setting(game, line, failure);
    enum line_fit mode_fit = FIT_GOOD;
    if (key.mode)
        mode_fit = fit_mode(game->table, key.mode, failure);
    if (mode_fit == FIT_IDLE || (key.kind != KEY_OF_BINDING && key.kind != KEY_OF_OPTION))
        return mode_fit;

    struct failure own_failure;
    enum line_fit fit = fit_binding_or_option(game->table, line, &key, &own_failure);
    if (fit == FIT_GOOD)
        return mode_fit;
    *failure = own_failure;
    return fit;
}

struct line_key line_unknown_key(const struct game_names *game, const struct ini_line *line)
{
    struct line_key key = line_key_parse(line->section, line->key);
    if (key.kind == KEY_OF_MACRO)
        fit_macro(game->table->actions, line, key.name, &(struct failure){0});
    return key;
}

struct spelling line_spelling(const struct ini_line *line, const struct line_key *key)
{
    if (key->kind == KEY_OF_SETTING)
        return (struct spelling){.typed = line->key};
    return (struct spelling){.typed = key->name};
}

static void offer_own_keys(const struct layers *layers, struct spelling *spelling)
{
    for (size_t layer = 0; layer < layers->game_count; layer++) {
        const struct ini_file *file = layers->files[layer];
        for (size_t i = 0; i < file->count; i++) {
            if (strcmp(file->lines[i].section, "settings") == 0)
                spelling_offer(spelling, file->lines[i].key);
        }
    }
}

void game_names_offer(const struct game_names *game, const struct line_key *key,
                      struct spelling *spelling)
{
    const struct action_list *actions = game->table->actions;
    if (key->kind != KEY_OF_SETTING) {
        for (size_t i = 0; i < actions->count; i++)
            spelling_offer(spelling, actions->actions[i].name);
        spelling_offer(spelling, "gyro/on");
        spelling_offer(spelling, "gyro/off");
        return;
    }
    for (size_t i = 0; i < game->settings->declared.count; i++)
        spelling_offer(spelling, game->settings->declared.rows[i].name);
    for (size_t i = 0; i < SERVICE_SETTING_COUNT; i++)
        spelling_offer(spelling, service_settings[i].name);
    offer_own_keys(game->layers, spelling);
}

bool line_check_stray_option(const struct ini_line *line, const struct line_key *key,
                             struct failure *failure)
{
    if (key->kind != KEY_OF_SETTING)
        return true;
    const char *typed = key->suffix;
    if (!*typed)
        typed = line->key;
    struct spelling spelling = option_spelling(typed);
    if (!spelling_is_slip(&spelling))
        return true;
    if (!*key->suffix)
        return option_refuse_alone(spelling.nearest, failure);
    return option_refuse_misspelt(&spelling, failure);
}
