#include "sandbox_policy.h"

#include "alloc.h"
#include "known_apps.h"
#include "log.h"

#define SEPARATOR "--"

enum {
    MAX_APPS_OF_SANDBOX = 256, /* each costs files in the user's settings */
};

bool sandbox_check_method(const struct connection *connection,
                          const struct method_declaration *method, struct failure *failure)
{
    if (!connection->sandbox || method->sandbox == SANDBOX_ALLOWED)
        return true;
    if (method->sandbox == SANDBOX_REFUSED)
        return fail(failure, FAILURE_FORBIDDEN, "a sandboxed game cannot call %s", method->name);
    if (!connection->session)
        return fail(failure, FAILURE_NO_SESSION,
                    "in a sandbox, %s needs a session; call session.open first", method->name);
    return true;
}

bool sandbox_forbids(struct call *call, const char *deed)
{
    if (!call->connection->sandbox)
        return false;
    fail(call->failure, FAILURE_FORBIDDEN, "a sandboxed game cannot %s", deed);
    return true;
}

bool call_may_save(struct call *call)
{
    if (call->session && !call->session->user_files)
        return fail(call->failure, FAILURE_INVALID,
                    "a session without \"profiles\" cannot change the user's files");
    /* Only the games that are remembered count towards a sandbox's limit. */
    if (call->session && session_is_game(call->session))
        return true;
    return !sandbox_forbids(call, "save bindings unless it has actions and is remembered");
}

/* Only a Flatpak's name has a dot. One with the separator could pass for another sandbox's game. */
static bool is_flatpaks_own_id(const char *sandbox, const char *claimed)
{
    return strcmp(claimed, sandbox) == 0 && strchr(sandbox, '.') && !strstr(sandbox, SEPARATOR);
}

bool sandbox_qualify_app(const struct connection *connection, const char *claimed,
                         char out_app[MAX_NAME + 1])
{
    const char *sandbox = connection->sandbox;
    if (!sandbox || is_flatpaks_own_id(sandbox, claimed))
        return snprintf(out_app, MAX_NAME + 1, "%s", claimed) <= MAX_NAME;
    return snprintf(out_app, MAX_NAME + 1, "%s" SEPARATOR "%s", claimed, sandbox) <= MAX_NAME;
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static bool has_room_to_remember(const struct connection *connection, const char *app)
{
    char *suffix = alloc_format(SEPARATOR "%s", connection->sandbox);
    char **known = known_apps_list(connection->service->user_files.store);
    size_t count = 0;
    for (char **name = known; *name; name++)
        count += ends_with(*name, suffix);
    bool has_room = count < MAX_APPS_OF_SANDBOX || store_list_has(known, app);
    store_free_list(known);
    free(suffix);
    return has_room;
}

bool sandbox_confine_session(struct call *call, struct session_options *options,
                             char app[MAX_NAME + 1])
{
    const struct connection *connection = call->connection;
    if (!connection->sandbox)
        return true;
    if (!sandbox_qualify_app(connection, options->app, app))
        return fail(call->failure, FAILURE_LIMIT,
                    "in this sandbox \"app\" gains \"" SEPARATOR "%s\", which takes it past the "
                    "limit of %d bytes",
                    connection->sandbox, MAX_NAME);
    options->app = app;
    if (options->remembered && !has_room_to_remember(connection, app)) {
        log_line("%s cannot save bindings: its sandbox has reached the limit of %d games; remove "
                 "some from known-apps in the settings folder",
                 app, MAX_APPS_OF_SANDBOX);
        options->remembered = false;
    }
    return true;
}

bool sandbox_is_permission(const char *section, const char *key)
{
    enum service_setting setting = service_setting_find(key);
    if (strcmp(section, "settings") != 0 || setting == SERVICE_SETTING_COUNT)
        return false;
    return service_settings[setting].flags & SETTING_IS_PERMISSION;
}

const char *sandbox_hidden_folder(const struct connection *connection)
{
    if (!connection->sandbox)
        return NULL;
    return connection->service->user_files.store->root;
}
