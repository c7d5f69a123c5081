#include "alloc.h"
#include "binding_details.h"
#include "binding_listing.h"
#include "inquiry.h"
#include "known_apps.h"
#include "profiles.h"
#include "sandbox_policy.h"

enum {
    MAX_LISTED_INPUTS = 256
};

#define CHANGE_PERMISSION "change what the player allows it; that is done outside the sandbox"

/* The texts of an inquiry. */
enum {
    SECTION,
    KEY,
    INPUTS,
};

/* A sandboxed game may go by the id that it claimed, or by the one that it was given. */
static bool is_own_app(const struct call *call, const char *app)
{
    if (!call->session)
        return false;
    if (!app || strcmp(app, call->session->app) == 0)
        return true;
    char qualified[MAX_NAME + 1];
    return sandbox_qualify_app(call->connection, app, qualified) &&
           strcmp(qualified, call->session->app) == 0;
}

/* Checks the parameters too, so it comes last. */
static bool read_scope(struct call *call, struct binding_scope *out_scope)
{
    struct session *session = call->session;
    const char *app = parameters_file_name(call->parameters, "app");
    const char *profile = parameters_file_name(call->parameters, "profile");
    bool own = is_own_app(call, app);
    int player = parameters_integer(call->parameters, "player", 1,
                                    own ? session->player_count : MAX_PLAYERS, 0);
    *out_scope = (struct binding_scope){
        .session = own && !profile ? session : NULL,
        .player = player ? player : 1,
        .hidden_folder = sandbox_hidden_folder(call->connection),
    };
    snprintf(out_scope->app, sizeof out_scope->app, "%s", own ? session->app : app ? app : "");
    if (!parameters_check(call->parameters))
        return false;
    if (!out_scope->session &&
        sandbox_forbids(call, "name a \"profile\", or another game as \"app\""))
        return false;
    if (player && profile)
        return fail(call->failure, FAILURE_INVALID, "give \"player\" or \"profile\", not both");

    if (profile || own)
        snprintf(out_scope->profile, sizeof out_scope->profile, "%s",
                 profile ? profile : session->slots[out_scope->player - 1].profile);
    else
        profile_of_player(call->service, app, out_scope->player, out_scope->profile);
    return true;
}

/* Sections and keys are in lower case. Returns "" for one that is not given. */
static const char *read_key(struct call *call, const char *parameter)
{
    char *key = (char *)parameters_text(call->parameters, parameter, MAX_PATH_LENGTH);
    if (key)
        setting_lower(key);
    return key ? setting_trim(key) : "";
}

static void write_list(struct inquiry *inquiry)
{
    write_listing(&inquiry->result, &inquiry->view, inquiry->texts[SECTION], inquiry->texts[KEY],
                  false);
}

static void write_list_in_detail(struct inquiry *inquiry)
{
    write_listing(&inquiry->result, &inquiry->view, inquiry->texts[SECTION], inquiry->texts[KEY],
                  true);
}

static bool binding_list(struct call *call)
{
    bool details = parameters_bool(call->parameters, "details", false);
    const char *section = read_key(call, "class");
    const char *key = read_key(call, "action");
    struct binding_scope scope;
    if (!read_scope(call, &scope) || (*section && !device_class_find(section, call->failure)))
        return false;
    call_inquire(call, &scope, (const char *[3]){section, key},
                 details ? write_list_in_detail : write_list, NULL);
    return true;
}

static bool check_edit(struct binding_view *view, const struct edit *edit, bool strict,
                       struct failure *failure)
{
    char *text = edit_apply(edit, "");
    struct settings *file = settings_parse("", text);
    struct problems problems = {0};
    binding_view_check(view, file, strict, &problems);
    bool valid = problems_check_causes(&problems, failure);
    settings_unref(file);
    free(text);
    return valid;
}

static const struct action *action_of(const struct binding_view *view, const struct edit *edit)
{
    char name[MAX_NAME + 2];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(edit->key, "."), edit->key);
    return action_list_find(&view->actions, name, NULL);
}

/*
 * A game's own file of the profile may hide the new line; that is told as a conflict with itself.
 */
static void write_conflicts(struct writer *result, struct binding_view *view, size_t layer,
                            const struct edit *edit, const char *app)
{
    const struct action *action = action_of(view, edit);
    const struct device_class *device_class = device_class_find(edit->section, NULL);
    const char *dot = strchr(edit->key, '.');
    enum part part = part_find(dot ? dot + 1 : "");
    if (!action || !device_class || part == PART_COUNT)
        return;
    binding_view_edit(view, layer, edit);
    const struct bound_line *line =
        &binding_table_entry(&view->table, (size_t)(action - view->actions.actions),
                             (size_t)(device_class - device_class_at(0)))
             ->parts[part];
    if (line->file == view->layers.files[layer]) {
        write_each_conflict(result, view, app, action, line);
    } else if (line->file == view->layers.files[view->layers.count - 1]) {
        writer_begin_map(result, NULL);
        writer_text(result, "app", app);
        write_action_key(result, action, part);
        write_chords(result, &line->chords, device_class);
        writer_bool(result, "overrides", true);
        writer_end(result);
    }
}

/* A line for every game has to fit one of those that have the action. Returns whether any has. */
static bool examine_known_apps(struct inquiry *inquiry)
{
    const struct edit *edit = &inquiry->edit;
    struct binding_scope scope = inquiry->view.scope;
    char **apps = known_apps_list(inquiry->view.files.store);
    bool known = false;
    bool fits = false;
    struct failure failure;
    for (char **app = apps; *app; app++) {
        struct binding_view view;
        snprintf(scope.app, sizeof scope.app, "%s", *app);
        binding_view_init(&view, inquiry->view.files.store, &scope);
        binding_view_load(&view);
        known |= action_of(&view, edit) != NULL;
        if (action_of(&view, edit) && check_edit(&view, edit, true, &failure)) {
            fits = true;
            write_conflicts(&inquiry->result, &view, view.layers.count - 2, edit, *app);
        }
        binding_view_finish(&view);
    }
    store_free_list(apps);
    if (known && !fits)
        inquiry->failure = failure;
    return known;
}

static void edit_unsaved(struct inquiry *inquiry)
{
    const struct layers *layers = &inquiry->view.layers;
    if (!inquiry->view.unsaved)
        return;
    char *text = edit_apply(&inquiry->edit, layers->files[layers->count - 1]->text);
    if (strlen(text) > MAX_FILE_SIZE)
        fail(&inquiry->failure, FAILURE_LIMIT,
             "the player's bindings would be larger than the limit of 1 MiB");
    else
        inquiry->unsaved = settings_parse("(not saved)", text);
    free(text);
}

static bool commit(struct call *call, struct inquiry *inquiry)
{
    const struct binding_scope *scope = &inquiry->view.scope;
    if (inquiry->unsaved) {
        session_set_unsaved(scope->session, scope->player, inquiry->unsaved);
        return true;
    }
    if (!call_may_save(call))
        return false;
    char *name = profile_file_name(scope->profile, *scope->app ? scope->app : NULL);
    call_await(call, save_edits(call->service, name, &inquiry->edit, 1));
    free(name);
    return true;
}

static const char *read_inputs(struct call *call, char text[MAX_INI_LINE + 1])
{
    parameters_require(call->parameters, "inputs");
    const msgpack_object *given = object_get(call->parameters->map, "inputs");
    if (!given || given->type != MSGPACK_OBJECT_ARRAY)
        return parameters_text(call->parameters, "inputs", MAX_INI_LINE);
    size_t count;
    const char **items =
        parameters_texts(call->parameters, "inputs", MAX_PATH_LENGTH, MAX_LISTED_INPUTS, &count);
    text[0] = '\0';
    /* What is cut here is too long for a line, and refused as that. */
    for (size_t i = 0, length = 0; i < count; i++, length = strlen(text))
        snprintf(text + length, MAX_INI_LINE + 1 - length, "%s%s", i ? ", " : "", items[i]);
    return text;
}

static bool names_action(const struct edit *edit)
{
    const char *dot = strchr(edit->key, '.');
    return edit->key[0] != '*' && strcmp(edit->section, "haptics") != 0 &&
           (device_class_find(edit->section, NULL) ||
            (dot && option_find(dot + 1) != OPTION_COUNT));
}

static void examine_set(struct inquiry *inquiry)
{
    char *const *texts = inquiry->texts;
    struct binding_view *view = &inquiry->view;
    struct writer *result = &inquiry->result;
    const struct edit *edit = &inquiry->edit;
    inquiry->edit = binding_edit_set(texts[SECTION], texts[KEY], texts[INPUTS]);
    bool known = view->actions.count > 0;
    if (!edit_check(edit, &inquiry->failure) || !check_edit(view, edit, known, &inquiry->failure))
        return;
    edit_unsaved(inquiry);

    writer_begin_map(result, NULL);
    write_scope(result, &view->scope);
    write_text_hiding(result, "file", view->layers.files[view->layers.count - 1]->file,
                      view->scope.hidden_folder);
    char *line = alloc_format("[%s] %s = %s", edit->section, edit->key, edit->value);
    writer_text(result, "line", line);
    free(line);
    writer_begin_list(result, "conflicts");
    if (*view->scope.app)
        write_conflicts(result, view, view->layers.count - 1, edit, view->scope.app);
    else
        known = examine_known_apps(inquiry);
    writer_end(result);
    writer_bool(result, "known", known || !names_action(edit));
    writer_end(result);
}

static bool binding_set(struct call *call)
{
    char joined[MAX_INI_LINE + 1];
    parameters_require(call->parameters, "class");
    parameters_require(call->parameters, "action");
    const char *section = read_key(call, "class");
    const char *key = read_key(call, "action");
    char *inputs = (char *)read_inputs(call, joined);
    struct binding_scope scope;
    if (!read_scope(call, &scope))
        return false;
    if (sandbox_is_permission(section, key) && sandbox_forbids(call, CHANGE_PERMISSION))
        return false;
    call_inquire(call, &scope, (const char *[3]){section, key, setting_trim(inputs)}, examine_set,
                 commit);
    return true;
}

static void examine_reset(struct inquiry *inquiry)
{
    inquiry->edit = binding_edit_reset(inquiry->texts[SECTION], inquiry->texts[KEY]);
    edit_unsaved(inquiry);
}

static bool covers_all_but_permissions(const struct edit *edit, const struct setting *line)
{
    return !sandbox_is_permission(line->section, line->key) &&
           binding_edit_reset(edit->section, edit->key).covers(edit, line);
}

static void examine_sandboxed_reset(struct inquiry *inquiry)
{
    inquiry->edit = (struct edit){inquiry->texts[SECTION], inquiry->texts[KEY], NULL,
                                  covers_all_but_permissions};
    edit_unsaved(inquiry);
}

static void examine_exact_reset(struct inquiry *inquiry)
{
    inquiry->edit = (struct edit){inquiry->texts[SECTION], inquiry->texts[KEY], NULL, NULL};
    edit_unsaved(inquiry);
}

static bool binding_reset(struct call *call)
{
    bool exact = parameters_bool(call->parameters, "exact", false);
    if (exact) {
        parameters_require(call->parameters, "class");
        parameters_require(call->parameters, "action");
    }
    const char *section = read_key(call, "class");
    const char *key = read_key(call, "action");
    struct binding_scope scope;
    if (!read_scope(call, &scope))
        return false;
    if (*section && strcmp(section, "settings") != 0 && strcmp(section, "remap") != 0 &&
        strcmp(section, "haptics") != 0 && !device_class_find(section, call->failure))
        return false;
    if (sandbox_is_permission(section, key) && sandbox_forbids(call, CHANGE_PERMISSION))
        return false;
    inquiry_work *examine = examine_reset;
    if (exact)
        examine = examine_exact_reset;
    else if (call->connection->sandbox)
        examine = examine_sandboxed_reset;
    struct edit edit = binding_edit_reset(section, key);
    if (*scope.app || exact)
        call_inquire(call, &scope, (const char *[3]){section, key}, examine, commit);
    else
        call_await(call, profile_edit_all(call->service, scope.profile, &edit));
    return true;
}

const struct method binding_methods[] = {
    {"binding.list", binding_list, USES_FILES},
    {"binding.set", binding_set, USES_FILES},
    {"binding.reset", binding_reset, USES_FILES},
    {0},
};
