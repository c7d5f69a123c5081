#include "game_listing.h"

#include "alloc.h"
#include "known_apps.h"
#include "results.h"

#define REMEDY                                                                                     \
    "Start the game through Interact to hide that pad from it. In Steam, its launch option is: "

/* The call goes on with the function once each desktop has said what windows it has. */
static bool await_desktops(struct call *call, method_function *resume)
{
    call->connection->awaits_desktops = true;
    call->connection->resume = resume;
    return true;
}

static struct location locate(const struct service *service, const struct listed_game *game)
{
    if (!service->focus_host)
        return (struct location){0};
    return service->focus_host->locate_game(service->host.data, game);
}

static bool is_real_pad(const struct device *device)
{
    return device->source && *device->node && device->origin == ORIGIN_HARDWARE &&
           strcmp(device->device_class->name, "gamepad") == 0;
}

/* A real pad that is kept from the game is silent, which only matters beside a virtual one. */
static void write_notice(struct writer *result, const struct service *service,
                         const struct listed_game *game, const char *launch_option)
{
    bool has_virtual_pad = game->start != START_KEYS && game->start != START_DESKTOP;
    char *notice = NULL;
    for (size_t i = 0; i < service->device_count && !notice; i++) {
        const struct device *device = service->devices[i];
        if (!is_real_pad(device))
            continue;
        enum node_hold hold =
            service->focus_host->find_hold(service->host.data, game, device->node);
        if (hold == HOLDS_HIDRAW)
            notice = alloc_format("%s reads %s directly, so it gets each press as it is, besides "
                                  "what you have bound. " REMEDY "%s",
                                  game->name, device->name, launch_option);
        else if (hold == HOLDS_EVENT_NODE && has_virtual_pad)
            notice = alloc_format("%s has %s open, which is silent there, and may take it for "
                                  "player 1. " REMEDY "%s",
                                  game->name, device->name, launch_option);
    }
    if (notice)
        writer_text(result, "notice", notice);
    free(notice);
}

static void write_game(struct writer *result, const struct service *service,
                       const struct listed_game *game)
{
    enum place place = locate(service, game).place;
    writer_begin_map(result, NULL);
    writer_text(result, "app", game->app);
    writer_text(result, "name", game->name);
    writer_text(result, "start", starting_point_names[game->start]);
    writer_bool(result, "on", game->is_on);
    writer_bool(result, "running", place_has_window(place));
    writer_bool(result, "focused", place == PLACE_FOCUSED_WINDOW);
    writer_begin_map(result, "match");
    for (size_t key = 0; key < MATCH_KEY_COUNT; key++) {
        if (game->match[key])
            writer_text(result, game_keys[key].name, game->match[key]);
    }
    writer_end(result);
    if (strcmp(game->app, DESKTOP_APP) != 0) {
        char *launch_option =
            alloc_format("interactctl emulate --app %s -- %%command%%", game->app);
        writer_text(result, "launch_option", launch_option);
        if (game->is_on && place_has_window(place))
            write_notice(result, service, game, launch_option);
        free(launch_option);
    }
    writer_end(result);
}

static bool write_games(struct call *call)
{
    const struct game_list *list = &call->service->games;
    writer_begin_map(call->result, NULL);
    writer_begin_list(call->result, "games");
    for (size_t i = 0; i < list->count; i++)
        write_game(call->result, call->service, &list->games[i]);
    writer_end(call->result);
    write_problems(call->result, &list->problems, NULL);
    write_warnings(call->result, &list->problems, NULL);
    writer_end(call->result);
    return true;
}

/* The service follows the desktops by itself while any game is listed. */
bool list_games(struct call *call)
{
    return await_desktops(call, write_games);
}

/* Returns the name in the desktop entry of that id, else the fallback, for the caller to free. */
static char *entry_name_or(const struct service *service, const char *entry, const char *fallback)
{
    char *name = NULL;
    if (entry && service->focus_host)
        name = service->focus_host->name_entry(entry);
    return name ? name : alloc_text(fallback);
}

/* A game in a Flatpak has that Flatpak's id at the end of its own. */
static char *name_of_app(const struct service *service, const char *app)
{
    const struct listed_game *game = game_list_find(&service->games, app);
    if (game)
        return alloc_text(game->name);
    const char *separator = strstr(app, "--");
    return entry_name_or(service, separator ? separator + strlen("--") : app, app);
}

/* The game's own name is NULL if it has given none. */
static void write_app(struct writer *result, const struct service *service, const char *app,
                      const char *own_name)
{
    const struct listed_game *game = game_list_find(&service->games, app);
    bool has_window = game && place_has_window(locate(service, game).place);
    char *name = own_name ? alloc_text(own_name) : name_of_app(service, app);
    writer_begin_map(result, NULL);
    writer_text(result, "app", app);
    writer_text(result, "name", name);
    writer_bool(result, "running", has_window || service_find_game(service, app));
    if (game)
        writer_bool(result, "listed", true);
    if (own_name)
        writer_bool(result, "names_itself", true);
    writer_end(result);
    free(name);
}

/* Each name is in its game's file, and those can be many and large. */
struct app_job {
    struct call_job base;
    char **apps;
    char **own_names; /* one for each app, or NULL */
    size_t count;
};

static bool read_apps(struct call_job *base, struct failure *failure)
{
    struct app_job *job = (struct app_job *)base;
    const struct store *store = base->service->user_files.store;
    job->apps = known_apps_list(store);
    while (job->apps[job->count])
        job->count++;
    job->own_names = alloc_zeroed(job->count, sizeof *job->own_names);
    for (size_t i = 0; i < job->count; i++)
        job->own_names[i] = known_apps_recall_name(store, job->apps[i]);
    return true;
}

static bool write_apps(struct call_job *base, struct call *call)
{
    const struct app_job *job = (struct app_job *)base;
    const struct service *service = call->service;
    writer_begin_list(call->result, NULL);
    for (size_t i = 0; i < service->games.count; i++)
        write_app(call->result, service, service->games.games[i].app, NULL);
    for (size_t i = 0; i < job->count; i++) {
        if (!game_list_find(&service->games, job->apps[i]))
            write_app(call->result, service, job->apps[i], job->own_names[i]);
    }
    writer_end(call->result);
    return true;
}

static void finish_apps(struct call_job *base)
{
    struct app_job *job = (struct app_job *)base;
    for (size_t i = 0; i < job->count; i++)
        free(job->own_names[i]);
    free(job->own_names);
    if (job->apps)
        store_free_list(job->apps);
}

bool list_apps(struct call *call)
{
    struct app_job *job = alloc_zeroed(1, sizeof *job);
    job->base.work = read_apps;
    job->base.conclude = write_apps;
    job->base.finish = finish_apps;
    return call_run_job(call, &job->base);
}

static struct game_proposal propose_for(const struct open_window *window)
{
    if (window->program)
        return game_propose(window->program);
    struct game_proposal proposal = {.key = "window"};
    snprintf(proposal.name, sizeof proposal.name, "%s", window->app_id);
    snprintf(proposal.value, sizeof proposal.value, "%s", window->app_id);
    return proposal;
}

/* Returns the id that the window's desktop entry is likely to have, or NULL. */
static const char *likely_entry(const struct open_window *window,
                                const struct game_proposal *proposal)
{
    if (!window->program)
        return window->app_id;
    if (strcmp(proposal->key, "flatpak") == 0)
        return proposal->value;
    if (strcmp(proposal->key, "folder") == 0)
        return NULL;
    return window->program->entry ? window->program->entry : proposal->name;
}

static void write_window(const struct open_window *window, void *data)
{
    const struct call *call = data;
    struct game_proposal proposal = propose_for(window);
    if (!proposal.key)
        return;
    char *name = entry_name_or(call->service, likely_entry(window, &proposal), proposal.name);
    char id[MAX_NAME + 1];
    game_list_free_id(&call->service->games, name, id);
    writer_begin_map(call->result, NULL);
    writer_text(call->result, "app", id);
    writer_text(call->result, "name", name);
    writer_bool(call->result, "focused", window->is_focused);
    if (window->pid)
        writer_integer(call->result, "pid", window->pid);
    if (window->game)
        writer_text(call->result, "game", window->game->app);
    writer_begin_map(call->result, "match");
    writer_text(call->result, proposal.key, proposal.value);
    writer_end(call->result);
    writer_end(call->result);
    free(name);
}

static bool write_windows(struct call *call)
{
    const struct service *service = call->service;
    writer_begin_map(call->result, NULL);
    if (service->desktop.source)
        writer_text(call->result, "source", service->desktop.source);
    writer_begin_list(call->result, "windows");
    if (service->focus_host)
        service->focus_host->visit_windows(service->host.data, write_window, call);
    writer_end(call->result);
    writer_end(call->result);
    return true;
}

static bool write_windows_once(struct call *call)
{
    write_windows(call);
    connection_follow_windows(call->connection, false);
    return true;
}

bool list_windows(struct call *call)
{
    bool follows = call->connection->follows_windows;
    if (parameters_has(call->parameters, "follow"))
        follows = parameters_bool(call->parameters, "follow");
    connection_follow_windows(call->connection, true);
    return await_desktops(call, follows ? write_windows : write_windows_once);
}
