#include "sandbox_policy.h"

#include "alloc.h"
#include "known_apps.h"
#include "log.h"

#define SEPARATOR "--"

enum {
    MAX_APPS_OF_SANDBOX = 256, /* each costs files in the user's settings */
};

/* Any other method is refused. Some of these refuse certain parameters, with sandbox_forbids(). */
static const char *const allowed_methods[] = {
    "device.set",
    "device.add",
    "device.remove",
    "device.list",
    "class.list",
    "input.list",
    "status",
    "ping",
    "display.offer", /* which libinteract sends unasked, and the service ignores */
    "session.open",
    "session.reload",
    "session.focus",
    "session.headset",
    "session.keys",
    "session.exclusive",
    "session.sets",
    "clock.advance",
    "path.get",
    "path.describe",
    "path.list",
    "path.watch",
    "player.assign",
    "assignment.follow",
    "assignment.restore",
    "player.profile",
    "profile.list",
    "binding.capture",
    "output.set",
    "haptic.play",
    "haptic.stop",
    "haptic.list",
    "interactor.update",
    "origin.set",
    "origin.recenter",
    "keyboard.show",
    "keyboard.hide",
    "grasp.select",
    "scene.mesh",
    "scene.add",
    "scene.update",
    "scene.move",
    "scene.remove",
    "scene.raycast",
    "scene.sweep",
    "control.set",
    "control.restore",
    NULL,
};

/* Without a session, these are about every game. */
static const char *const allowed_in_session[] = {"player.list",   "binding.list",  "binding.set",
                                                 "binding.reset", "settings.list", NULL};

static bool is_listed(const char *const *list, const char *name)
{
    while (*list && strcmp(*list, name) != 0)
        list++;
    return *list != NULL;
}

bool sandbox_check_method(const struct connection *connection, const char *method,
                          struct failure *failure)
{
    if (!connection->sandbox || is_listed(allowed_methods, method))
        return true;
    if (!is_listed(allowed_in_session, method))
        return fail(failure, FAILURE_FORBIDDEN, "a sandboxed game cannot call %s", method);
    if (!connection->session)
        return fail(failure, FAILURE_NO_SESSION,
                    "in a sandbox, %s needs a session; call session.open first", method);
    return true;
}

bool sandbox_forbids(struct call *call, const char *deed)
{
    if (!call->connection->sandbox)
        return false;
    fail(call->failure, FAILURE_FORBIDDEN, "a sandboxed game cannot %s", deed);
    return true;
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
    return connection->sandbox ? connection->service->user_files.store->root : NULL;
}

void write_text_hiding(struct writer *writer, const char *key, const char *text, const char *folder)
{
    if (!folder || !*folder) {
        writer_text(writer, key, text);
        return;
    }
    char *shown = NULL;
    size_t size;
    FILE *out = alloc_stream(&shown, &size);
    for (const char *found; (found = strstr(text, folder));) {
        fwrite(text, 1, (size_t)(found - text), out);
        text = found + strlen(folder);
        if (*text == '/')
            text++;
        else
            fputs("the settings folder", out);
    }
    fputs(text, out);
    fclose(out);
    writer_text(writer, key, shown);
    free(shown);
}
