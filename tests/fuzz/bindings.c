/* A text as a user file, a game's defaults, interactd.ini, a keyboard and a record of history. */
#include "bindings.h"
#include "alloc.h"
#include "caps.h"
#include "declared_actions.h"
#include "doubtful_lines.h"
#include "edit.h"
#include "fuzz.h"
#include "history_record.h"
#include "line_changes.h"
#include "player_config.h"

static void declare_actions(struct action_list *actions, struct path_tree *tree)
{
    static const struct action_declaration declarations[] = {
        {.name = "jump", .type = VALUE_BUTTON},  {.name = "steer", .type = VALUE_AXIS},
        {.name = "move", .type = VALUE_VEC2},    {.name = "look", .type = VALUE_DELTA2},
        {.name = "scroll", .type = VALUE_DELTA}, {.name = "hand", .type = VALUE_POSE},
    };
    struct failure failure;
    for (size_t i = 0; i < COUNT_OF(declarations); i++)
        action_list_add(actions, tree, &declarations[i], &failure);
}

static void declare_settings(struct declared_settings *declared)
{
    static const char *const modes[] = {"off", "aiming", "on", NULL};
    static const struct setting rows[] = {
        {"gyro", SETTING_CHOICE, .choices = modes},
        {"lives", SETTING_INTEGER, .lowest = 1, .highest = 9},
        {"name", SETTING_TEXT, .initial = ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (!declared_settings_add(declared, &rows[i], &(struct failure){0}))
            abort();
    }
}

/* With every input pushed, no action may become a number that the wire cannot carry. */
static void step(struct player_config *config, struct path_tree *tree)
{
    remap_install(config->remap, tree);
    struct bindings *bindings = bindings_create(&config->table, &config->settings, tree);
    for (path_id id = 0; id < tree->count; id++) {
        if (tree->paths[id].kind != PATH_ACTION)
            path_tree_write(tree, id, &(union value){{1, value_width(tree->paths[id].type) > 1}});
    }
    nanoseconds now = SECOND;
    for (int round = 0; round < 8 && now != NEVER; round++) {
        remap_step(config->remap);
        if (bindings_step(bindings, (struct step_time){.now = now, .dt = 0.1}))
            remap_follow_modes(config->remap);
        for (path_id id = 0; id < tree->count; id++) {
            if (!isfinite(tree->paths[id].value.numbers[0] + tree->paths[id].value.numbers[1]))
                abort();
        }
        path_tree_end_step(tree);
        now = bindings_due(bindings);
    }
    bindings_destroy(bindings);
}

/* Whatever else the file holds, a line that is set must read back. */
static void edit(const char *text)
{
    char *edited = edit_apply(&(struct edit){"keyboard", "jump", "f13", NULL}, text);
    struct ini_file *file = ini_parse("edited", edited);
    const struct ini_line *line = ini_find(file, "keyboard", "jump");
    if (!line || strcmp(line->value, "f13") != 0)
        abort();
    struct line_changes changes = {0};
    line_changes_find(&changes, "edited", text, edited);
    for (size_t i = 0; i < changes.removed.count; i++) {
        if (strcmp(changes.removed.lines[i].key, "jump") != 0)
            abort();
    }
    line_changes_finish(&changes);
    ini_unref(file);
    free(edited);
}

/* A file's declarations must agree with themselves, however they are written. */
static void read_as_defaults(struct ini_file *file)
{
    static const struct watch_list no_watches;
    struct layers layers = {.files = {file}, .count = 1, .game_count = 1, .strict_count = 1};
    struct path_tree tree;
    struct action_list actions = {0};
    struct failure failure;
    path_tree_init(&tree, &no_watches, NULL, NULL);
    declared_actions_add(&layers, &actions, &tree, &failure);
    declared_actions_switch_sets(&layers, &actions, &failure);
    if (!declared_actions_agree(file, file) ||
        (actions.count > 0 && !declared_actions_exist(&layers)))
        abort();
    action_list_finish(&actions);
    path_tree_finish(&tree);
}

/* A record that can be read must stay within the settings folder, and within its own text. */
static void read_as_history(const char *text)
{
    struct history_record record;
    if (!history_record_parse(text, &record))
        return;
    if (strstr(record.name, "../") == record.name || strstr(record.name, "/../") ||
        record.before_length > strlen(record.before))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const struct watch_list no_watches;
    char *text = memcpy(alloc_zeroed(size + 1, 1), bytes, size);
    struct path_tree tree;
    struct action_list actions = {0};
    struct problems problems = {0};
    struct player_config config = {.layers = {.files = {ini_parse("user.ini", text)}, .count = 1},
                                   .stage = &no_stage};
    path_tree_init(&tree, &no_watches, NULL, NULL);
    declare_actions(&actions, &tree);
    player_config_read_settings(&config, config.layers.files[0], &problems);
    struct script_settings settings = {0};
    declare_settings(&settings.declared);
    player_config_bind(&config, &actions, &settings.declared, config.layers.files[0], &problems);
    doubtful_lines_warn(&config, &settings, &problems);
    step(&config, &tree);
    edit(text);
    read_as_defaults(config.layers.files[0]);
    read_as_history(text);
    cap_layout_read(config.layers.files[0], &(struct cap_layout){0}, &(struct failure){0});

    player_config_finish(&config);
    declared_settings_finish(&settings.declared);
    problems_finish(&problems);
    action_list_finish(&actions);
    path_tree_finish(&tree);
    free(text);
    return 0;
}
