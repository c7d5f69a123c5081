#include "known_apps.h"

#include <jansson.h>

#include "alloc.h"
#include "log.h"
#include "spelling.h"
#include "utf8.h"

#define FOLDER "known-apps"
#define EXTENSION ".json"

enum {
    FORMAT = 1,
    MAX_DEFAULTS = 2,
};

/* Labels come from Lua, whose strings may be anything. */
static json_t *to_json(const char *text)
{
    return json_stringn(text, utf8_valid_length(text, strlen(text)));
}

/* Returns a copy of a game's title that is safe to show. NULL if it is none, empty or too long. */
static char *plain_name(const char *given)
{
    if (!given || !*given || strlen(given) > MAX_NAME)
        return NULL;
    char *name = alloc_text(given);
    utf8_make_printable(name);
    return name;
}

static json_t *describe_setting(const struct setting *setting)
{
    json_t *json = json_pack("{sssssssssssssb}", "name", setting->name, "type",
                             setting_type_names[setting->type], "default", setting->initial,
                             "label", setting->label, "help", setting->help, "unit", setting->unit,
                             "restart", (setting->flags & SETTING_RESTARTS) != 0);
    const struct slider *slider = &setting->slider;
    json_object_set_new(json, "range", json_pack("[ff]", setting->lowest, setting->highest));
    json_object_set_new(json, "slider",
                        json_pack("[fff]", slider->lowest, slider->highest, slider->step));
    json_t *choices = json_array();
    for (const char *const *choice = setting->choices; choice && *choice; choice++)
        json_array_append_new(choices, json_string(*choice));
    json_object_set_new(json, "choices", choices);
    return json;
}

static json_t *describe_settings(const struct declared_settings *declared)
{
    json_t *settings = json_array();
    for (size_t i = 0; i < declared->count; i++)
        json_array_append_new(settings, describe_setting(&declared->rows[i]));
    return settings;
}

static json_t *describe_action(const struct action_list *list, const struct action *action)
{
    json_t *json =
        json_pack("{sssssoss}", "name", action->name, "type", value_type_names[action->type],
                  "label", to_json(action->label), "set", list->sets[action->set].name);
    if (action->is_virtual)
        json_object_set_new(json, "virtual", json_true());
    return json;
}

static json_t *describe(const struct session *session)
{
    const struct action_list *list = &session_player(session, 1)->actions;
    json_t *actions = json_array();
    for (size_t i = 0; i < list->count; i++)
        json_array_append_new(actions, describe_action(list, &list->actions[i]));
    json_t *bindings = json_array();
    for (size_t i = 0; i < session->files.defaults.count; i++) {
        const struct ini_file *file = session->files.defaults.files[i];
        json_array_append_new(bindings,
                              json_pack("{ssss}", "file", file->file, "text", file->text));
    }
    const struct script_settings *script = &session_player(session, 1)->script_settings;
    char *name = plain_name(session->name);
    json_t *app = json_pack("{siss*sososbso}", "format", FORMAT, "name", name, "actions", actions,
                            "settings", describe_settings(&script->declared), "reads_user_file",
                            script->may_read_user_file, "bindings", bindings);
    free(name);
    return app;
}

/* The job that writes one game's file. */
struct app_write {
    struct store_job job;
    char *name;
    json_t *app;
};

static bool write_if_new(struct store_job *job, const struct store *store)
{
    const struct app_write *app_write = (struct app_write *)job;
    struct failure failure;
    char *old = store->read(store, app_write->name, &failure);
    char *text = json_dumps(app_write->app, JSON_INDENT(1));
    bool is_new = text && (!old || strcmp(old, text) != 0);
    bool succeeded = true;
    if (is_new)
        succeeded = store->write(store, app_write->name, text, &job->failure);
    free(text);
    free(old);
    return succeeded;
}

static void finish_write(struct store_job *job, nanoseconds now)
{
    struct app_write *app_write = (struct app_write *)job;
    if (job->failure.code != FAILURE_NONE)
        log_line("%s", job->failure.message);
    json_decref(app_write->app);
    free(app_write->name);
    free(app_write);
}

void known_apps_remember(struct service *service, const struct session *session)
{
    if (session_player(session, 1)->actions.count == 0)
        return;
    struct app_write *app_write = alloc_zeroed(1, sizeof *app_write);
    app_write->job.work = write_if_new;
    app_write->job.finish = finish_write;
    app_write->name = alloc_format(FOLDER "/%s" EXTENSION, session->app);
    app_write->app = describe(session);
    service->user_files.store->start(service->user_files.store, &app_write->job);
}

char **known_apps_list(const struct store *store)
{
    char **names = store->list(store, FOLDER);
    char **kept = names;
    for (char **name = names; *name; name++) {
        char *dot = strrchr(*name, '.');
        if (dot && strcmp(dot, EXTENSION) == 0) {
            *dot = '\0';
            *kept++ = *name;
        } else {
            free(*name);
        }
    }
    *kept = NULL;
    return names;
}

static void recall_action(json_t *json, struct path_tree *tree, struct action_list *actions)
{
    struct action_declaration declaration = {
        .is_virtual = json_is_true(json_object_get(json, "virtual")),
    };
    const char *type;
    struct failure failure;
    if (json_unpack(json, "{ssssssss}", "name", &declaration.name, "type", &type, "label",
                    &declaration.label, "set", &declaration.set) != 0)
        return;
    if (value_type_parse(type, &declaration.type))
        action_list_add(actions, tree, &declaration, &failure);
}

static void recall_setting(json_t *json, struct declared_settings *declared)
{
    struct setting row = {0};
    const char *type;
    int restarts;
    json_t *choices;
    if (json_unpack(json, "{sssssssssssssbs[FF]s[FFF]so}", "name", &row.name, "type", &type,
                    "default", &row.initial, "label", &row.label, "help", &row.help, "unit",
                    &row.unit, "restart", &restarts, "range", &row.lowest, &row.highest, "slider",
                    &row.slider.lowest, &row.slider.highest, &row.slider.step, "choices",
                    &choices) != 0)
        return;
    struct failure failure;
    int index = spelling_choose(setting_type_names, type, "a type", &failure);
    if (index < 0)
        return;
    row.type = (enum setting_type)index;
    if (restarts)
        row.flags = SETTING_RESTARTS;
    const char *names[MAX_CHOICES + 1] = {0};
    for (size_t i = 0; i < MAX_CHOICES; i++)
        names[i] = json_string_value(json_array_get(choices, i));
    if (row.type == SETTING_CHOICE)
        row.choices = names;
    declared_settings_add(declared, &row, &failure);
}

/* A file without these members is of a game that has declared nothing, and may read any key. */
static void recall_settings(const json_t *json, struct script_settings *settings)
{
    const json_t *list = json_object_get(json, "settings");
    for (size_t i = 0; i < json_array_size(list); i++)
        recall_setting(json_array_get(list, i), &settings->declared);
    settings->may_read_user_file = !json_is_false(json_object_get(json, "reads_user_file"));
}

/* Returns NULL for a missing or damaged file, which Jansson then takes for an empty value. */
static json_t *load(const struct store *store, const char *app)
{
    char *name = alloc_format(FOLDER "/%s" EXTENSION, app);
    struct failure failure;
    char *text = store->read(store, name, &failure);
    json_t *json = NULL;
    if (text)
        json = json_loads(text, 0, NULL);
    free(text);
    free(name);
    return json;
}

char *known_apps_recall_name(const struct store *store, const char *app)
{
    json_t *json = load(store, app);
    char *name = plain_name(json_string_value(json_object_get(json, "name")));
    json_decref(json);
    return name;
}

bool known_apps_recall(const struct store *store, const char *app, struct path_tree *tree,
                       struct action_list *actions, struct script_settings *settings,
                       struct layers *defaults)
{
    json_t *json = load(store, app);
    const json_t *list = json_object_get(json, "actions");
    for (size_t i = 0; i < json_array_size(list); i++)
        recall_action(json_array_get(list, i), tree, actions);
    recall_settings(json, settings);
    list = json_object_get(json, "bindings");
    for (size_t i = 0; i < json_array_size(list) && i < MAX_DEFAULTS; i++) {
        const char *file;
        const char *bindings;
        if (json_unpack(json_array_get(list, i), "{ssss}", "file", &file, "text", &bindings) == 0)
            layers_push(defaults, ini_parse(file, bindings));
    }
    json_decref(json);
    return actions->count > 0;
}

void known_apps_warn_of_absence(const struct store *store, const char *app, const char *file,
                                struct problems *problems)
{
    char **apps = known_apps_list(store);
    struct spelling spelling = {.typed = app};
    for (char **known = apps; *known; known++)
        spelling_offer(&spelling, *known);
    struct failure failure;
    fail(&failure, FAILURE_NOT_FOUND, "no game with the id \"%s\" has run", app);
    spelling_suggest(&spelling, &failure);
    problems_warn(problems, file, 1, failure.message);
    store_free_list(apps);
}
