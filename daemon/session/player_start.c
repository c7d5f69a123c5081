#include "player_start.h"

#include "alloc.h"
#include "declared_actions.h"
#include "doubtful_lines.h"
#include "feedback.h"
#include "metadata.h"
#include "own_script.h"
#include "player_scripts.h"
#include "shape.h"

static void keep_print(void *data, const char *text)
{
    struct player *player = data;
    struct print_list *prints = &player->prints;
    prints->lines =
        array_reserve(prints->lines, &prints->capacity, prints->count + 1, sizeof *prints->lines);
    prints->lines[prints->count++] = alloc_text(text);
}

static int64_t play(void *player, const struct effect *effect)
{
    return feedback_play(player, effect);
}

static void stop(void *data, int64_t id)
{
    struct player *player = data;
    mixer_stop(&player->mixer, id);
}

static double sign_on_pad(void *data, const struct action *action, size_t axis)
{
    const struct player *player = data;
    const struct table_entry *entry =
        binding_table_entry_of(&player->config.table, action, device_class_find("gamepad", NULL));
    return shape_sign(&entry->options, axis);
}

static path_id provide(void *player, struct path_tree *tree, const char *name)
{
    path_id id = feedback_provide(player, name);
    if (id == PATH_NONE)
        id = player_stage(player)->provide(player, name);
    if (id == PATH_NONE)
        id = metadata_provide(player, tree, name);
    return id;
}

/* Runs a script's startup. The name of its file must last as long as the player. */
static bool start_script(struct player *player, struct named_text text, const char *default_set,
                         struct failure *failure)
{
    struct player_context *context = player->context;
    struct script_context script_context = {
        .file = text.file,
        .player = player->number,
        .session_tree = context->shared_tree,
        .type_of_absent_path = context->stage->session.type_of_absent_path,
        .tree = &player->tree,
        .actions = &player->actions,
        .default_set = default_set,
        .outputs = &player->outputs,
        .layers = &player->config.layers,
        .settings = &player->script_settings,
        .values = &player->config.settings,
        .patterns = &player->config.patterns,
        .shared_budget = &context->budget,
        .repeatable = context->repeatable,
        .cpu_time = context->host->cpu_time,
        .print = keep_print,
        .play = play,
        .stop = stop,
        .sign_on_pad = sign_on_pad,
        .more_functions = context->stage->script_functions,
        .data = player,
    };
    if (context->sink.take_step)
        script_context.cpu_time = script_no_time; /* an emulation has the stock script */
    struct script_error error;
    struct script *script = script_create(&script_context, text.text, &error);
    action_list_rest(&player->actions, &player->tree);
    if (!script) {
        *failure = error.failure;
        return false;
    }
    player->scripts[player->script_count++] = script;
    return true;
}

static bool start_stock_script(struct player *player, const struct stock_file *file, bool is_alone,
                               struct failure *failure)
{
    const char *set = NULL;
    if (!is_alone)
        set = stock_script_own_set(file);
    if (!start_script(player, (struct named_text){file->file, file->text}, set, failure))
        return false;
    if (set)
        action_list_start_set(&player->actions, action_list_find_set(&player->actions, set, NULL),
                              false);
    return true;
}

/* The game's own script comes last, so that it can use all the other actions. */
static bool declare_actions(struct player *player, const struct stock_scripts *stock,
                            const char *script, struct failure *failure)
{
    const struct layers *layers = &player->config.layers;
    bool is_alone = stock->count == 1 && !*script && !declared_actions_exist(layers);
    for (size_t i = 0; i < stock->count; i++) {
        if (!start_stock_script(player, stock->files[i], is_alone, failure))
            return false;
    }
    if (!declared_actions_add(layers, &player->actions, &player->tree, failure))
        return false;
    if (*script &&
        !start_script(player, (struct named_text){player->script_file, script}, NULL, failure))
        return false;
    return declared_actions_switch_sets(layers, &player->actions, failure);
}

/* Fails if a line of the game's own bindings is bad. */
static bool check_defaults(const struct player *player, const struct layers *layers,
                           struct failure *failure)
{
    struct layers defaults = *layers;
    defaults.count = layers->strict_count;
    defaults.game_count = defaults.count;
    struct problems problems = {0};
    struct player_config config = {.layers = layers_copy(&defaults), .stage = player->stage};
    player_config_read_settings(&config, NULL, &problems);
    player_config_bind(&config, &player->actions, &player->script_settings.declared, NULL,
                       &problems);
    player_config_finish(&config);
    return problems_check(&problems, failure);
}

struct player *player_create(int number, struct player_context *context)
{
    static const struct watch_list no_watches;
    struct player *player = alloc_zeroed(1, sizeof *player);
    player->number = number;
    player->context = context;
    player->stage = context->stage;
    path_tree_init(&player->tree, &no_watches, provide, player);
    mixer_init(&player->mixer);
    player->mounts = (struct mounts){.tree = &player->tree, .resting = true};
    player->derived =
        (struct derived_inputs){.mounts = &player->mounts, .settings = &player->config.settings};
    player->active_class = path_tree_add(&player->tree, "/active-dev", VALUE_TEXT, PATH_STATE);
    player->config.stage = context->stage;
    player_stage(player)->init(player);
    return player;
}

bool player_start(struct player *player, const struct stock_scripts *stock,
                  struct named_text script, const struct layers *layers,
                  struct ini_file *service_file, struct problems *problems, struct failure *failure)
{
    player->script_file = alloc_text(script.file);
    player->config.layers = layers_copy(layers);
    player_config_read_settings(&player->config, service_file, problems);
    mixer_set_strength(&player->mixer, player_config_number(&player->config, SETTING_HAPTICS));
    if (!declare_actions(player, stock, script.text, failure))
        return false;
    if (!player_stage(player)->start(player, failure))
        return false;
    if (!check_defaults(player, layers, failure))
        return false;
    const struct declared_settings *declared = &player->script_settings.declared;
    player_config_bind(&player->config, &player->actions, declared, service_file, problems);
    for (enum own_script_kind kind = 0; kind < OWN_SCRIPT_COUNT; kind++)
        player->own_scripts[kind] = player_scripts_start_own(player, &player->config, kind);
    doubtful_lines_warn(&player->config, &player->script_settings, problems);
    remap_install(player->config.remap, &player->tree);
    player->bindings =
        bindings_create(&player->config.table, &player->config.settings, &player->tree);
    return true;
}

void player_destroy(void *data)
{
    struct player *player = data;
    if (!player)
        return;
    capture_destroy(player->capture);
    for (size_t i = 0; i < player->script_count; i++)
        script_destroy(player->scripts[i]);
    for (size_t i = 0; i < OWN_SCRIPT_COUNT; i++)
        own_script_destroy(player->own_scripts[i]);
    player_stage(player)->finish(player);
    mixer_finish(&player->mixer);
    bindings_destroy(player->bindings);
    player_config_finish(&player->config);
    declared_settings_finish(&player->script_settings.declared);
    action_list_finish(&player->actions);
    output_list_finish(&player->outputs);
    mounts_finish(&player->mounts);
    path_tree_finish(&player->tree);
    for (size_t i = 0; i < player->prints.count; i++)
        free(player->prints.lines[i]);
    free(player->prints.lines);
    free(player->script_file);
    free(player);
}
