/* The methods for tools that look after the user's settings. */
#include "alloc.h"
#include "descriptions.h"
#include "file_check.h"
#include "method_tables.h"
#include "own_script_check.h"
#include "results.h"
#include "sandbox_policy.h"
#include "save.h"
#include "scope.h"
#include "setting_listing.h"
#include "utf8.h"
#include "view_job.h"

static void write_verdict(struct view_job *job, const struct problems *problems)
{
    writer_begin_map(&job->base.result, NULL);
    write_problems(&job->base.result, problems, NULL);
    write_warnings(&job->base.result, problems, NULL);
    writer_end(&job->base.result);
}

static bool is_file_of_app(const char *path, const char *app, const char *extension)
{
    char *ending = alloc_format("apps/%s.%s", app, extension);
    const char *found = strstr(path, ending);
    bool is_its_file = found && strcmp(found, ending) == 0;
    free(ending);
    return is_its_file;
}

static bool check_user_file(struct view_job *job, struct failure *failure)
{
    struct ini_file *file = ini_parse(job->file_name, job->text);
    struct problems problems = {0};
    file_check(&job->view, file, is_file_of_app(file->file, job->view.scope.app, "ini"), &problems);
    write_verdict(job, &problems);
    problems_finish(&problems);
    ini_unref(file);
    return true;
}

static bool check_own_script(struct view_job *job, struct failure *failure)
{
    struct ini_file *file = ini_create(job->file_name, job->text);
    enum own_script_kind kind = OWN_SCRIPT_FOR_ALL_GAMES;
    if (is_file_of_app(file->file, job->view.scope.app, "lua"))
        kind = OWN_SCRIPT_FOR_ONE_GAME;
    struct problems problems = {0};
    own_script_check(&job->view, file, kind, job->base.service->session_host.cpu_time, &problems);
    write_verdict(job, &problems);
    problems_finish(&problems);
    ini_unref(file);
    return true;
}

static bool check_service_file(struct view_job *job, struct failure *failure)
{
    const struct session_host *host = &job->base.service->session_host;
    struct device_rules *rules = device_rules_create(ini_parse(job->file_name, job->text));
    device_rules_resolve(rules, job->view.files.store, host->check_service_line, host->data);
    write_verdict(job, &rules->problems);
    device_rules_destroy(rules);
    return true;
}

static bool check_descriptions(struct view_job *job, struct failure *failure)
{
    struct ini_file *file = ini_parse(job->file_name, job->text);
    struct descriptions descriptions = {0};
    struct problems problems = {0};
    descriptions_load(&descriptions, file, &problems);
    write_verdict(job, &problems);
    problems_finish(&problems);
    descriptions_finish(&descriptions);
    ini_unref(file);
    return true;
}

static bool check_games(struct view_job *job, struct failure *failure)
{
    struct game_list list = {0};
    game_list_parse(&list, job->file_name, job->text);
    write_verdict(job, &list.problems);
    game_list_finish(&list);
    return true;
}

/* A file's options depend on the bindings under it, which are those of the profile it lies in. */
static void find_profile_of_file(const char *path, char out_profile[MAX_NAME + 1])
{
    device_rules_slot_profile(NULL, 1, out_profile);
    const char *folder = strstr(path, "profiles/");
    char name[MAX_NAME + 1];
    if (folder && sscanf(folder, "profiles/%128[^/]", name) == 1 && name_is_file_name(name))
        memcpy(out_profile, name, sizeof name);
}

/* The protocol carries only UTF-8, so a tool sends U+FFFD where its file has a byte that is not. */
static void restore_bad_bytes(char *text)
{
    while ((text = strstr(text, UTF8_REPLACEMENT)))
        memset(text, 0xff, strlen(UTF8_REPLACEMENT));
}

static bool settings_check(struct call *call)
{
    static const char *const kinds[] = {"user", "service", "devices", "lua", "games", NULL};
    static view_work *const checks[] = {check_user_file, check_service_file, check_descriptions,
                                        check_own_script, check_games};
    const char *name = parameters_text(call->parameters, "name");
    if (!name || !*name)
        name = "user.ini";
    const char *app = parameters_text(call->parameters, "app");
    struct binding_scope scope = {.player = 1};
    if (app)
        snprintf(scope.app, sizeof scope.app, "%s", app);
    else
        scope.session = call->session;
    find_profile_of_file(name, scope.profile);

    view_work *check = checks[parameters_choice(call->parameters, "kind", kinds)];
    struct view_job *job = view_job_create(call->service, &scope, check);
    job->file_name = alloc_text(name);
    job->text = alloc_text(parameters_text(call->parameters, "text"));
    restore_bad_bytes(job->text);
    return call_run_job(call, &job->base);
}

static bool list_settings(struct view_job *job, struct failure *failure)
{
    write_setting_listing(&job->base.result, &job->view, false);
    return true;
}

static bool list_every_setting(struct view_job *job, struct failure *failure)
{
    write_setting_listing(&job->base.result, &job->view, true);
    return true;
}

static bool settings_list(struct call *call)
{
    bool all = parameters_bool(call->parameters, "all");
    struct binding_scope scope;
    if (!call_read_scope(call, &scope))
        return false;
    if (all && sandbox_forbids(call, "list the settings of other games"))
        return false;
    view_work *work = all ? list_every_setting : list_settings;
    return call_run_job(call, &view_job_create(call->service, &scope, work)->base);
}

static bool undo(struct save *save, const struct store *store, struct failure *failure)
{
    return change_undo(&save->change, store, failure);
}

static bool settings_undo(struct call *call)
{
    if (!call_may_save(call))
        return false;
    call->service->undo_count++;
    return call_save(call, (struct save_request){.work = undo});
}

static bool service_follow(struct call *call)
{
    connection_follow_service(call->connection, true);
    user_files_trim(&call->service->user_files); /* so that the watch starts before the reply */
    return true;
}

const struct method settings_methods[] = {
    {"service.follow", service_follow},
    {"settings.check", settings_check},
    {"settings.list", settings_list},
    {"settings.undo", settings_undo},
    {0},
};
