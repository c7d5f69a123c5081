/* The methods that bring in and give out all that a profile has for one game. */
#include "alloc.h"
#include "game_list.h"
#include "method_tables.h"
#include "own_script_check.h"
#include "results.h"
#include "sandbox_policy.h"
#include "scope.h"
#include "shared_lines.h"
#include "view_job.h"

enum {
    MAX_EXPORTED_LINES = 4096,
};

static const char ANY_START[] = "any";

struct import_job {
    struct call_job base;
    struct binding_view view;
    struct game_list games;
    char *text;
    char *script;
    char *start; /* "" for a game with actions of its own */
    char *file_name;
    char *script_name;
    bool is_verbatim;
    char *reviewed; /* the text without what is left out; NULL until then */
};

static char *script_name_of(const struct binding_scope *scope)
{
    return alloc_format("profiles/%s/apps/%s.lua", scope->profile, scope->app);
}

static bool check_script(struct import_job *job, const struct binding_view *view,
                         struct failure *failure)
{
    if (!*job->script)
        return true;
    struct ini_file *file = ini_create("the script", job->script);
    struct problems problems = {0};
    own_script_check(view, file, OWN_SCRIPT_FOR_ONE_GAME, job->base.service->session_host.cpu_time,
                     &problems);
    ini_unref(file);
    return problems_check(&problems, failure);
}

static void review_for(struct import_job *job, struct binding_view *view)
{
    struct failure *failure = call_job_failure(&job->base);
    if (check_script(job, view, failure))
        job->reviewed = shared_lines_review(view, job->text, &job->base.result, failure);
}

static void review_for_stock(void *data, struct binding_view *game)
{
    struct import_job *job = data;
    if (!game->stock || strcmp(game->stock, "gamepad") != 0)
        return;
    memcpy(game->scope.app, job->view.scope.app, sizeof game->scope.app);
    review_for(job, game);
}

static bool review(struct import_job *job, struct failure *failure)
{
    struct binding_view *view = &job->view;
    bool has_virtual_pad = action_list_find(&view->actions, "thumbstick_left/click", NULL) != NULL;
    if (*job->start && binding_view_knows_game(view) && !has_virtual_pad)
        return fail(failure, FAILURE_INVALID,
                    "%s has actions of its own, and these controls are for a virtual pad, keyboard "
                    "and mouse",
                    view->scope.app);
    /* The file that is to be replaced has no say. */
    if (view->layers.app_file)
        ini_unref(view->layers.files[--view->layers.count]);
    view->layers.app_file = NULL;
    if (*job->start && !view->actions.has_virtual)
        binding_view_for_each_game(view, review_for_stock, job);
    else
        review_for(job, view);
    return job->reviewed != NULL;
}

/* True if the game is listed with another starting point than the lines need. */
static bool changes_start(const struct import_job *job)
{
    const struct listed_game *game = game_list_find(&job->games, job->view.scope.app);
    return game && *job->start && strcmp(job->start, ANY_START) != 0 &&
           strcmp(job->start, starting_point_names[game->start]) != 0;
}

static bool save_start(const struct import_job *job, struct change *change, struct failure *failure)
{
    const struct store *store = job->view.files.store;
    char *old = user_file_read(store, GAMES_FILE, failure);
    if (!old)
        return false;
    char *section = alloc_format("game %s", job->view.scope.app);
    ini_lower(section);
    char *text =
        edit_apply(&(struct edit){.section = section, .key = "start", .value = job->start}, old);
    bool is_saved = change_write(change, store, GAMES_FILE, old, text, failure);
    free(text);
    free(section);
    free(old);
    return is_saved;
}

/* It saves all of the files or none. */
static bool save(const struct import_job *job, const char *text, struct failure *failure)
{
    const struct store *store = job->view.files.store;
    struct change change = {0};
    bool is_saved = change_write(&change, store, job->script_name, NULL, job->script, failure);
    unsigned done = is_saved ? change.steps : 0;
    is_saved = is_saved && change_write(&change, store, job->file_name, NULL, text, failure);
    if (is_saved)
        done = change.steps;
    is_saved = is_saved && (!changes_start(job) || save_start(job, &change, failure));
    if (!is_saved && done > 0)
        change_undo(&change, store, &(struct failure){0});
    change_finish(&change);
    return is_saved;
}

static bool write_losses(struct import_job *job, const char *text, struct failure *failure)
{
    const struct store *store = job->view.files.store;
    char *old = user_file_read(store, job->file_name, failure);
    char *old_script = old ? user_file_read(store, job->script_name, failure) : NULL;
    if (old_script) {
        char *path = alloc_format("%s/%s", store->root, job->file_name);
        struct change change = {0};
        line_changes_find(&change.lines, path, old, text);
        write_change(&job->base.result, &change, NULL);
        writer_text(&job->base.result, "file", path);
        writer_bool(&job->base.result, "replaces_script",
                    *old_script && strcmp(old_script, job->script) != 0);
        change_finish(&change);
        free(path);
    }
    bool is_read = old_script != NULL;
    free(old_script);
    free(old);
    return is_read;
}

static void write_game(struct import_job *job)
{
    struct writer *result = &job->base.result;
    const struct listed_game *game = game_list_find(&job->games, job->view.scope.app);
    writer_text(result, "profile", job->view.scope.profile);
    writer_text(result, "text", job->reviewed);
    writer_bool(result, "listed", game != NULL);
    if (game && changes_start(job))
        writer_text(result, "replaces_start", starting_point_names[game->start]);
}

static bool import(struct call_job *base, struct failure *failure)
{
    struct import_job *job = (struct import_job *)base;
    binding_view_load(&job->view);
    game_list_follow(&job->games, &job->view.files);
    writer_begin_map(&base->result, NULL);
    if (job->is_verbatim)
        job->reviewed = alloc_text(job->text);
    else if (!review(job, failure))
        return false;
    write_game(job);
    bool is_for_any = strcmp(job->start, ANY_START) == 0;
    char *text =
        is_for_any ? shared_lines_unbind_defaults(job->reviewed) : alloc_text(job->reviewed);
    bool is_done = write_losses(job, text, failure);
    if (is_done && strlen(text) > MAX_FILE_SIZE)
        is_done = fail(failure, FAILURE_LIMIT, "the lines are past the limit of 1 MiB");
    if (is_done && base->changes_files)
        is_done = save(job, text, failure);
    free(text);
    writer_end(&base->result);
    return is_done;
}

static void finish_import(struct call_job *base)
{
    struct import_job *job = (struct import_job *)base;
    game_list_finish(&job->games);
    binding_view_finish(&job->view);
    free(job->text);
    free(job->script);
    free(job->start);
    free(job->file_name);
    free(job->script_name);
    free(job->reviewed);
}

static bool check_start(const char *start, struct failure *failure)
{
    bool is_known = !start || strcmp(start, ANY_START) == 0;
    for (const char *const *name = starting_point_names; *name && !is_known; name++)
        is_known = strcmp(*name, start) == 0;
    if (is_known)
        return true;
    fail(failure, FAILURE_INVALID, "\"%.128s\" is no starting point", start);
    for (size_t i = 0; starting_point_names[i]; i++)
        failure_append_choice(failure, i, starting_point_names[i]);
    return false;
}

static bool settings_import(struct call *call)
{
    struct binding_scope scope;
    const char *start = parameters_text(call->parameters, "start");
    if (!call_may_save(call) || !call_read_scope(call, &scope) ||
        !check_start(start, call->failure))
        return false;
    bool is_verbatim = parameters_bool(call->parameters, "verbatim");
    if (!is_verbatim && strchr(parameters_text(call->parameters, "text"), '\r'))
        return fail(call->failure, FAILURE_INVALID, "the lines of \"text\" must end with LF alone");
    struct import_job *job = alloc_zeroed(1, sizeof *job);
    job->base.work = import;
    job->base.finish = finish_import;
    job->base.changes_files = !parameters_bool(call->parameters, "preview");
    job->text = alloc_text(parameters_text(call->parameters, "text"));
    job->script = alloc_text(parameters_text(call->parameters, "script"));
    job->start = alloc_text(start);
    job->is_verbatim = is_verbatim;
    job->file_name = profile_file_name(scope.profile, scope.app);
    job->script_name = script_name_of(&scope);
    binding_view_init(&job->view, call->service->user_files.store,
                      call->service->session_host.stage, &scope);
    binding_view_copy_game(&job->view, call->service);
    return call_run_job(call, &job->base);
}

static void write_listing(struct writer *result, struct binding_view *view)
{
    struct game_list games = {0};
    game_list_follow(&games, &view->files);
    const struct listed_game *game = game_list_find(&games, view->scope.app);
    writer_text(result, "name", game ? game->name : view->scope.app);
    if (game)
        writer_text(result, "start", starting_point_names[game->start]);
    game_list_finish(&games);
}

static bool check_exportable(const struct binding_view *view, struct failure *failure)
{
    if (!binding_view_knows_game(view))
        return fail(failure, FAILURE_NOT_FOUND, "no game \"%s\" is listed or has run",
                    view->scope.app);
    size_t count = 0;
    for (size_t layer = view->layers.game_count; layer < view->layers.count; layer++)
        count += view->layers.files[layer]->count;
    if (count > MAX_EXPORTED_LINES)
        return fail(failure, FAILURE_LIMIT,
                    "your files have more than the %d lines that can be exported",
                    MAX_EXPORTED_LINES);
    return true;
}

static bool export(struct view_job *job, struct failure *failure)
{
    static const char *const script_keys[OWN_SCRIPT_COUNT] = {"common_script", "script"};
    struct writer *result = &job->base.result;
    struct binding_view *view = &job->view;
    if (!check_exportable(view, failure))
        return false;
    writer_begin_map(result, NULL);
    write_listing(result, view);
    for (size_t i = 0; i < OWN_SCRIPT_COUNT; i++)
        writer_text(result, script_keys[i],
                    view->layers.scripts[i] ? view->layers.scripts[i]->text : "");
    job->text = shared_lines_flatten(view);
    char *text = shared_lines_review(view, job->text, result, failure);
    if (!text)
        return false;
    writer_text(result, "text", text);
    free(text);
    writer_end(result);
    return true;
}

static bool settings_export(struct call *call)
{
    struct binding_scope scope;
    if (!call_read_scope(call, &scope))
        return false;
    return call_run_job(call, &view_job_create(call->service, &scope, export)->base);
}

const struct method sharing_methods[] = {
    {"settings.import", settings_import},
    {"settings.export", settings_export},
    {0},
};
