#include "binding_view.h"

#include "alloc.h"
#include "known_apps.h"

static void copy_actions(struct binding_view *view, const struct action_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        const struct action *action = &list->actions[i];
        struct failure failure;
        action_list_add(&view->actions, &view->tree,
                        &(struct action_declaration){action->name, action->type, action->label,
                                                     list->sets[action->set].name},
                        &failure);
    }
}

static void build_table(struct binding_view *view)
{
    binding_table_finish(&view->table);
    problems_finish(&view->problems);
    struct layers layers = simulator_under(&view->layers, &view->actions);
    binding_table_init(&view->table, &view->actions, &layers, NULL, &view->problems);
}

void binding_view_init(struct binding_view *view, struct store *store,
                       const struct binding_scope *scope)
{
    *view = (struct binding_view){.scope = *scope, .files.store = store};
    path_tree_init(&view->tree, &view->watches, NULL, NULL);
}

void binding_view_copy_game(struct binding_view *view, const struct service *service)
{
    const struct binding_scope *scope = &view->scope;
    const struct session *session = scope->session;
    if (!session && *scope->app)
        session = service_find_game(service, scope->app);
    if (!session)
        return;
    int player = scope->player <= session->player_count ? scope->player : 1;
    copy_actions(view, &session_player(session, player)->actions);
    view->layers = layers_copy(&session->files.defaults);
    view->layers.game_count = view->layers.count;
    view->running = true;
    view->unsaved = !session->user_files;
    struct settings *unsaved = session->slots[player - 1].unsaved;
    if (view->unsaved)
        layers_push(&view->layers, unsaved ? settings_ref(unsaved) : settings_parse("", ""));
}

void binding_view_load(struct binding_view *view)
{
    const char *app = *view->scope.app ? view->scope.app : NULL;
    if (app && !view->running) {
        known_apps_recall(view->files.store, app, &view->tree, &view->actions, &view->layers);
        view->layers.game_count = view->layers.count;
    }
    if (!view->unsaved)
        user_files_push(&view->files, view->scope.profile, app, &view->layers);
    build_table(view);
}

void binding_view_finish(struct binding_view *view)
{
    binding_table_finish(&view->table);
    problems_finish(&view->problems);
    layers_finish(&view->layers);
    action_list_finish(&view->actions);
    path_tree_finish(&view->tree);
    user_files_finish(&view->files);
}

void binding_view_edit(struct binding_view *view, size_t layer, const struct edit *edit)
{
    struct settings *old = view->layers.files[layer];
    char *text = edit_apply(edit, old->text);
    view->layers.files[layer] = settings_parse(old->file, text);
    build_table(view);
    settings_unref(old);
    free(text);
}

void binding_view_check(struct binding_view *view, struct settings *file, bool strict,
                        struct problems *problems)
{
    struct settings *service_file = user_files_get(&view->files, SERVICE_FILE);
    struct layers layers = {.files = {file}, .count = 1, .strict_count = strict};
    wiring_check(&layers, &view->actions, service_file, problems);
    settings_unref(service_file);
}

/* Returns what follows "KEY." in the line's key, "" if it is the key itself, and else NULL. */
static const char *suffix_after(const struct setting *line, const char *key)
{
    size_t length = strlen(key);
    if (strncmp(line->key, key, length) != 0 || (line->key[length] && line->key[length] != '.'))
        return NULL;
    return line->key + length + (line->key[length] == '.');
}

static bool covers_binding(const struct edit *edit, const struct setting *line)
{
    const char *suffix = suffix_after(line, edit->key);
    return suffix && part_find(suffix) != PART_COUNT && strcmp(line->section, edit->section) == 0;
}

struct edit binding_edit_set(const char *section, const char *key, const char *value)
{
    return (struct edit){section, key, value,
                         device_class_find(section, NULL) ? covers_binding : NULL};
}

static bool covers_reset(const struct edit *edit, const struct setting *line)
{
    if (*edit->section && strcmp(line->section, edit->section) != 0)
        return false;
    if (*edit->key)
        return suffix_after(line, edit->key) != NULL;
    /* Remaps and settings are how a person plays at all, so they go only when asked for by name. */
    return *edit->section || device_class_find(line->section, NULL);
}

struct edit binding_edit_reset(const char *section, const char *key)
{
    return (struct edit){section, key, NULL, covers_reset};
}
