#include "binding_view.h"

#include "alloc.h"
#include "device_pool.h"
#include "known_apps.h"
#include "merge_layers.h"
#include "starting_points.h"
#include "stock.h"
#include "twins.h"

static const char STOCK_SCRIPTS[] = "scripts/actions";

static void copy_actions(struct binding_view *view, const struct action_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        const struct action *action = &list->actions[i];
        struct action_declaration declaration = {
            .name = action->name,
            .type = action->type,
            .label = action->label,
            .set = list->sets[action->set].name,
            .is_virtual = action->is_virtual,
        };
        struct failure unused;
        action_list_add(&view->actions, &view->tree, &declaration, &unused);
    }
}

static void copy_settings(struct binding_view *view, const struct script_settings *settings)
{
    for (size_t i = 0; i < settings->declared.count; i++)
        declared_settings_add(&view->settings.declared, &settings->declared.rows[i],
                              &(struct failure){0});
    view->settings.may_read_user_file = settings->may_read_user_file;
}

/* Runs a stock script's startup, for the actions and the settings that it declares. */
static void run_startup(struct binding_view *view, struct named_text script)
{
    struct player_settings values = {0};
    struct script_context context = {
        .file = script.file,
        .player = 1,
        .tree = &view->tree,
        .actions = &view->actions,
        .layers = &view->layers,
        .settings = &view->settings,
        .values = &values,
        .shared_budget = &(struct shared_budget){0},
        .cpu_time = script_no_time,
        .more_functions = view->stage->script_functions,
    };
    struct script_error error;
    script_destroy(script_create(&context, script.text, &error));
    player_settings_finish(&values);
}

static void take_stock_script(struct binding_view *view, const struct stock_file *file)
{
    struct ini_file *defaults = stock_ini("config/bindings", file->name);
    if (defaults)
        layers_push(&view->layers, ini_ref(defaults));
    view->layers.game_count = view->layers.count;
    view->stock = file->name;
    run_startup(view, (struct named_text){file->file, file->text});
}

static void take_listed_game(struct binding_view *view, const struct listed_game *game)
{
    struct game_texts texts;
    char *defaults = starting_point_texts(game->start, &texts);
    for (size_t i = 0; i < COUNT_OF(texts.bindings) && texts.bindings[i].text; i++)
        layers_push(&view->layers, ini_parse(texts.bindings[i].file, texts.bindings[i].text));
    free(defaults);
    view->layers.game_count = view->layers.count;
    run_startup(view, texts.script);
}

static void take_closed_game(struct binding_view *view)
{
    struct game_list listed = {0};
    game_list_follow(&listed, &view->files);
    const struct listed_game *game = game_list_find(&listed, view->scope.app);
    if (game)
        take_listed_game(view, game);
    else
        known_apps_recall(view->files.store, view->scope.app, &view->tree, &view->actions,
                          &view->settings, &view->layers);
    view->layers.game_count = view->layers.count;
    game_list_finish(&listed);
}

static void build_table(struct binding_view *view)
{
    binding_table_finish(&view->table);
    problems_finish(&view->problems);
    struct layers layers = view->stage->files.add_default_bindings(&view->layers, &view->actions);
    merge_layers(&view->table, &view->actions, &layers, NULL, &view->problems);
    binding_table_follow_twins(&view->table, view->twins, view->twin_count);
    player_settings_read_service(&view->values, &view->layers, &view->problems);
    player_settings_read_declared(&view->values, &view->settings.declared, 0, &view->layers,
                                  &view->problems);
}

void binding_view_init(struct binding_view *view, struct store *store, const struct stage *stage,
                       const struct binding_scope *scope)
{
    *view = (struct binding_view){.scope = *scope, .stage = stage, .files.store = store};
    path_tree_init(&view->tree, &view->watches, NULL, NULL);
}

static void add_twin(struct binding_view *view, const char *unit,
                     const struct device_class *whole_class)
{
    view->twins =
        array_reserve(view->twins, &view->twin_capacity, view->twin_count + 1, sizeof *view->twins);
    struct twin_name *twin = &view->twins[view->twin_count++];
    snprintf(twin->unit, sizeof twin->unit, "%s", unit);
    twin->whole_class = whole_class;
}

/* The session is NULL for a game that is closed. */
static void copy_twins(struct binding_view *view, struct service *service,
                       const struct session *session)
{
    struct device_rules *rules = NULL;
    for (size_t i = 0; i < service->device_count; i++) {
        const struct device *device = service->devices[i];
        if (!twin_repeats_whole(device))
            continue;
        bool is_games_own = session && device->owner == session->owner;
        if (!is_games_own && !service_device_is_public(service, device))
            continue;
        if (!rules)
            rules = service_read_rules(service);
        const struct device_rule *rule = device_rules_find(rules, device);
        add_twin(view, device->guid, device->whole->device_class);
        if (*device->other_guid)
            add_twin(view, device->other_guid, device->whole->device_class);
        if (rule)
            add_twin(view, rule->path_name, device->whole->device_class);
    }
    device_rules_destroy(rules);
}

void binding_view_copy_game(struct binding_view *view, struct service *service)
{
    const struct binding_scope *scope = &view->scope;
    const struct session *session = scope->session;
    if (!session && *scope->app)
        session = service_find_game(service, scope->app);
    copy_twins(view, service, session);
    if (!session)
        return;
    int player = scope->player;
    if (player > session->player_count)
        player = 1;
    copy_actions(view, &session_player(session, player)->actions);
    copy_settings(view, &session_player(session, player)->script_settings);
    view->layers = layers_copy(&session->files.defaults);
    view->layers.game_count = view->layers.count;
    view->running = true;
    view->unsaved = !session->user_files;
    if (!view->unsaved)
        return;
    struct ini_file *unsaved = session->slots[player - 1].unsaved;
    if (unsaved)
        layers_push(&view->layers, ini_ref(unsaved));
    else
        layers_push(&view->layers, ini_parse("", ""));
}

void binding_view_load(struct binding_view *view)
{
    const char *app = *view->scope.app ? view->scope.app : NULL;
    if (app && !view->running)
        take_closed_game(view);
    if (!view->unsaved)
        user_files_push(&view->files, view->scope.profile, app, &view->layers);
    build_table(view);
}

void binding_view_finish(struct binding_view *view)
{
    binding_table_finish(&view->table);
    problems_finish(&view->problems);
    layers_finish(&view->layers);
    free(view->twins);
    player_settings_finish(&view->values);
    declared_settings_finish(&view->settings.declared);
    action_list_finish(&view->actions);
    path_tree_finish(&view->tree);
    user_files_finish(&view->files);
}

void binding_view_edit(struct binding_view *view, size_t layer, const struct edit *edit)
{
    struct ini_file *old = view->layers.files[layer];
    char *text = edit_apply(edit, old->text);
    view->layers.files[layer] = ini_parse(old->file, text);
    build_table(view);
    ini_unref(old);
    free(text);
}

/* Starts a view of another game, with the same profile and devices. */
static void init_like(struct binding_view *game, const struct binding_view *view, const char *app)
{
    struct binding_scope scope = {.player = 1};
    memcpy(scope.profile, view->scope.profile, sizeof scope.profile);
    snprintf(scope.app, sizeof scope.app, "%s", app);
    binding_view_init(game, view->files.store, view->stage, &scope);
    for (size_t i = 0; i < view->twin_count; i++)
        add_twin(game, view->twins[i].unit, view->twins[i].whole_class);
}

static void visit_app(const struct binding_view *view, const char *app, game_visitor *visit,
                      void *data)
{
    struct binding_view game;
    init_like(&game, view, app);
    binding_view_load(&game);
    if (binding_view_knows_game(&game))
        visit(data, &game);
    binding_view_finish(&game);
}

static void visit_apps(const struct binding_view *view, game_visitor *visit, void *data)
{
    struct user_files files = {.store = view->files.store};
    struct game_list listed = {0};
    game_list_follow(&listed, &files);
    char **apps = known_apps_list(view->files.store);
    for (char **app = apps; *app; app++) {
        if (!game_list_find(&listed, *app))
            visit_app(view, *app, visit, data);
    }
    store_free_list(apps);
    for (size_t i = 0; i < listed.count; i++)
        visit_app(view, listed.games[i].app, visit, data);
    game_list_finish(&listed);
    user_files_finish(&files);
}

void binding_view_for_each_game(const struct binding_view *view, game_visitor *visit, void *data)
{
    visit_apps(view, visit, data);
    struct binding_view game;
    const struct stock_file *script = stock_next(STOCK_SCRIPTS, NULL);
    for (; script; script = stock_next(STOCK_SCRIPTS, script)) {
        init_like(&game, view, "");
        take_stock_script(&game, script);
        binding_view_load(&game);
        visit(data, &game);
        binding_view_finish(&game);
    }
}
