/* The methods for tools that look after the user's settings. */
#include "alloc.h"
#include "descriptions.h"
#include "file_check.h"
#include "inquiry.h"
#include "known_apps.h"
#include "sandbox_policy.h"
#include "save.h"
#include "setting_listing.h"
#include "utf8.h"

static bool app_list(struct call *call)
{
    if (!parameters_check(call->parameters))
        return false;
    char **apps = known_apps_list(call->service->user_files.store);
    writer_begin_list(call->result, NULL);
    for (char **app = apps; *app; app++) {
        writer_begin_map(call->result, NULL);
        writer_text(call->result, "app", *app);
        writer_bool(call->result, "running", service_find_game(call->service, *app) != NULL);
        writer_end(call->result);
    }
    writer_end(call->result);
    store_free_list(apps);
    return true;
}

/* The texts of an inquiry. */
enum {
    NAME,
    TEXT,
};

static void write_verdict(struct inquiry *inquiry, const struct problems *problems)
{
    writer_begin_map(&inquiry->result, NULL);
    write_problems(&inquiry->result, problems, NULL);
    write_warnings(&inquiry->result, problems, NULL);
    writer_end(&inquiry->result);
}

static bool is_file_of_app(const char *path, const char *app)
{
    char *ending = alloc_format("apps/%s.ini", app);
    const char *found = strstr(path, ending);
    bool is_its_file = found && strcmp(found, ending) == 0;
    free(ending);
    return is_its_file;
}

static void check_user_file(struct inquiry *inquiry)
{
    struct ini_file *file = ini_parse(inquiry->texts[NAME], inquiry->texts[TEXT]);
    struct problems problems = {0};
    file_check(&inquiry->view, file, is_file_of_app(file->file, inquiry->view.scope.app),
               &problems);
    write_verdict(inquiry, &problems);
    problems_finish(&problems);
    ini_unref(file);
}

static void check_service_file(struct inquiry *inquiry)
{
    const struct session_host *host = inquiry->host;
    struct device_rules *rules =
        device_rules_create(ini_parse(inquiry->texts[NAME], inquiry->texts[TEXT]));
    device_rules_resolve(rules, inquiry->view.files.store, host->check_service_line, host->data);
    write_verdict(inquiry, &rules->problems);
    device_rules_destroy(rules);
}

static void check_descriptions(struct inquiry *inquiry)
{
    struct ini_file *file = ini_parse(inquiry->texts[NAME], inquiry->texts[TEXT]);
    struct descriptions descriptions = {0};
    struct problems problems = {0};
    descriptions_load(&descriptions, file, &problems);
    write_verdict(inquiry, &problems);
    problems_finish(&problems);
    descriptions_finish(&descriptions);
    ini_unref(file);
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
    static const char *const kinds[] = {"user", "service", "devices", NULL};
    static inquiry_work *const checks[] = {check_user_file, check_service_file, check_descriptions};
    parameters_require(call->parameters, "text");
    char *text = (char *)parameters_text(call->parameters, "text", MAX_FILE_SIZE);
    const char *name = parameters_text(call->parameters, "name", MAX_PATH_LENGTH);
    int kind = parameters_choice(call->parameters, "kind", kinds);
    const char *app = parameters_file_name(call->parameters, "app");
    if (!parameters_check(call->parameters))
        return false;
    restore_bad_bytes(text);
    if (!name || !*name)
        name = "user.ini";
    struct binding_scope scope = {.session = app ? NULL : call->session, .player = 1};
    snprintf(scope.app, sizeof scope.app, "%s", app ? app : "");
    find_profile_of_file(name, scope.profile);
    call_inquire(call, &scope, (const char *[3]){name, text}, checks[kind], NULL);
    return true;
}

static void list_settings(struct inquiry *inquiry)
{
    write_setting_listing(&inquiry->result, &inquiry->view, false);
}

static void list_every_setting(struct inquiry *inquiry)
{
    write_setting_listing(&inquiry->result, &inquiry->view, true);
}

static bool settings_list(struct call *call)
{
    bool all = parameters_bool(call->parameters, "all", false);
    struct binding_scope scope;
    if (!call_read_scope(call, &scope))
        return false;
    if (all && sandbox_forbids(call, "list the settings of other games"))
        return false;
    call_inquire(call, &scope, (const char *[3]){0}, all ? list_every_setting : list_settings,
                 NULL);
    return true;
}

static bool settings_undo(struct call *call)
{
    if (!parameters_check(call->parameters) || !call_may_save(call))
        return false;
    call_await(call, save_undo(call->service));
    return true;
}

static bool service_follow(struct call *call)
{
    if (!parameters_check(call->parameters))
        return false;
    connection_follow_service(call->connection, true);
    user_files_trim(&call->service->user_files); /* so that the watch starts before the reply */
    return true;
}

const struct method settings_methods[] = {
    {"service.follow", service_follow, 0},          {"app.list", app_list, USES_FILES},
    {"settings.check", settings_check, USES_FILES}, {"settings.list", settings_list, USES_FILES},
    {"settings.undo", settings_undo, USES_FILES},   {0},
};
