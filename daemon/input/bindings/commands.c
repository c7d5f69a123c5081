#include "commands.h"

#include <assert.h>

#include "alloc.h"

static const struct {
    const char *prefix;
    size_t limit;
    const char *plural;
} kinds[] = {
    [COMMAND_MODE] = {"mode/", MAX_MODES, "modes"},
    [COMMAND_MACRO] = {MACRO_PREFIX, MAX_MACROS, "macros"},
    [COMMAND_PROFILE] = {"profile/", MAX_PROFILE_COMMANDS, "profiles that bindings switch to"},
    [COMMAND_GYRO_ON] = {"gyro/", 1, ""},
    [COMMAND_GYRO_OFF] = {"gyro/", 1, ""},
};

/* One file while its commands are collected. */
struct layer {
    struct commands *commands;
    const struct action_list *actions;
    const struct ini_file *file;
    bool is_strict;
};

static struct command *find(const struct commands *commands, enum command_kind kind,
                            const char *name)
{
    for (size_t i = 0; i < commands->count; i++) {
        if (commands->list[i].kind == kind && strcmp(commands->list[i].name, name) == 0)
            return &commands->list[i];
    }
    return NULL;
}

/* Returns NULL past the limit. */
static struct command *find_or_add(struct commands *commands, enum command_kind kind,
                                   const char *name, struct failure *failure)
{
    struct command *command = find(commands, kind, name);
    if (command)
        return command;
    if (commands->counts[kind] == kinds[kind].limit) {
        fail(failure, FAILURE_LIMIT, "past the limit of %zu %s", kinds[kind].limit,
             kinds[kind].plural);
        return NULL;
    }
    commands->list = array_reserve(commands->list, &commands->capacity, commands->count + 1,
                                   sizeof *commands->list);
    command = &commands->list[commands->count++];
    char *key = alloc_format("%s%s", kinds[kind].prefix, name);
    command->action = (struct action){
        .path = PATH_NONE,
        .type = VALUE_BUTTON,
        .set = COMMAND_SET,
        .name = key,
        .key = key,
        .label = key,
    };
    command->kind = kind;
    command->name = key + strlen(kinds[kind].prefix);
    commands->counts[kind]++;
    if (kind == COMMAND_MODE)
        command->mode = (mode_id)commands->counts[kind];
    return command;
}

static bool check_macro(const struct layer *layer, const struct macro *macro,
                        struct failure *failure)
{
    const char *unknown = macro_find_unknown(macro, layer->actions);
    if (unknown && layer->is_strict)
        return action_list_find(layer->actions, unknown, failure);
    return macro_check_fit(macro, layer->actions, failure);
}

/* Half a macro could do harm, so one that needs an action which this game lacks does not run. */
static bool add_macro(const struct layer *layer, const struct ini_line *line,
                      struct failure *failure)
{
    if (!section_check_name("macro", line->key, failure))
        return false;
    struct macro macro = {0};
    struct command *command = NULL;
    if (macro_parse(&macro, line->value, failure) && check_macro(layer, &macro, failure))
        command = find_or_add(layer->commands, COMMAND_MACRO, line->key, failure);
    if (!command || macro_find_unknown(&macro, layer->actions))
        macro_finish(&macro);
    if (!command)
        return false;
    macro_finish(&command->macro);
    command->macro = macro;
    command->file = layer->file;
    command->line = line;
    return true;
}

static bool add_mode(const struct layer *layer, const struct ini_line *line,
                     struct failure *failure)
{
    if (!section_check_name("mode", line->key, failure))
        return false;
    struct command *command = find_or_add(layer->commands, COMMAND_MODE, line->key, failure);
    if (!command)
        return false;
    command->file = layer->file;
    command->line = line;
    return true;
}

static bool add_profile(const struct layer *layer, const char *key, struct failure *failure)
{
    size_t prefix_length = strlen(kinds[COMMAND_PROFILE].prefix);
    if (strncmp(key, kinds[COMMAND_PROFILE].prefix, prefix_length) != 0)
        return true;
    if (action_list_find(layer->actions, key, NULL) || !name_is_file_name(key + prefix_length))
        return true;
    return find_or_add(layer->commands, COMMAND_PROFILE, key + prefix_length, failure);
}

static bool collect_line(const struct layer *layer, const struct ini_line *line,
                         struct failure *failure)
{
    struct line_key key = line_key_parse(line->section, line->key);
    if (key.mode && !find_or_add(layer->commands, COMMAND_MODE, key.mode, failure))
        return false;
    if (key.kind == KEY_OF_MODE)
        return add_mode(layer, line, failure);
    if (key.kind == KEY_OF_MACRO)
        return add_macro(layer, line, failure);
    if (key.kind == KEY_OF_BINDING)
        return add_profile(layer, key.name, failure);
    return true;
}

void commands_init(struct commands *commands, const struct action_list *actions,
                   const struct layers *layers, struct problems *problems)
{
    *commands = (struct commands){0};
    struct failure failure;
    find_or_add(commands, COMMAND_GYRO_ON, "on", &failure);
    find_or_add(commands, COMMAND_GYRO_OFF, "off", &failure);
    for (size_t index = 0; index < layers->count; index++) {
        const struct ini_file *file = layers->files[index];
        struct layer layer = {commands, actions, file, index < layers->strict_count};
        for (size_t i = 0; i < file->count && !problems_overwhelm(problems); i++) {
            if (!collect_line(&layer, &file->lines[i], &failure))
                problems_add(problems, file->file, file->lines[i].line, failure.message);
        }
    }
}

void commands_finish(struct commands *commands)
{
    for (size_t i = 0; i < commands->count; i++) {
        free(commands->list[i].action.key);
        macro_finish(&commands->list[i].macro);
    }
    free(commands->list);
}

const struct command *commands_find(const struct commands *commands, const char *key)
{
    for (size_t i = 0; i < commands->count; i++) {
        const struct command *command = &commands->list[i];
        if (command->kind != COMMAND_MODE && strcmp(command->action.key, key) == 0)
            return command;
    }
    return NULL;
}

const struct command *commands_find_mode(const struct commands *commands, const char *name)
{
    return find(commands, COMMAND_MODE, name);
}

const struct command *commands_mode(const struct commands *commands, mode_id mode)
{
    assert(mode != NO_MODE && mode <= commands->counts[COMMAND_MODE]);
    const struct command *command = commands->list;
    while (command->mode != mode)
        command++;
    return command;
}

path_id mode_add_path(struct path_tree *tree, const char *name)
{
    char path[MAX_PATH_LENGTH];
    snprintf(path, sizeof path, "/mode/%s", name);
    return path_tree_add(tree, path, VALUE_BUTTON, PATH_STATE);
}
