#include "own_script_check.h"

#include <stdio.h>

#include "alloc.h"
#include "known_apps.h"
#include "own_script.h"
#include "own_script_slips.h"
#include "path_mentions.h"
#include "spelling.h"

/* An action that a script names, and what the games make of it. */
struct search {
    bool is_found;
    struct spelling spelling;
    char nearest[MAX_NAME + 1]; /* a copy of the spelling's, which must outlive its game */
};

struct searches {
    struct path_mentions mentions;
    struct search list[MAX_MENTIONS]; /* one for each mention */
};

static void add_poll_errors(const struct player *player, struct problems *problems)
{
    for (size_t i = 0; i < OWN_SCRIPT_COUNT; i++) {
        const struct own_script *own = player->own_scripts[i];
        if (own && own_script_poll_error(own))
            problems_add_message(problems, own_script_poll_error(own));
    }
}

void own_scripts_add_poll_errors(const struct service *service, const struct binding_scope *scope,
                                 struct problems *problems)
{
    const struct session *session = scope->session;
    if (!session && *scope->app)
        session = service_find_game(service, scope->app);
    if (!session) {
        past_errors_add_to(&service->past_errors, &service->user_files, scope->app, scope->profile,
                           problems);
        return;
    }
    for (int number = 1; number <= session->player_count; number++) {
        if (strcmp(session->slots[number - 1].profile, scope->profile) == 0)
            add_poll_errors(session_player(session, number), problems);
    }
}

static void try_script(const struct binding_view *view, struct ini_file *file,
                       enum own_script_kind kind, nanoseconds (*cpu_time)(void),
                       struct problems *problems)
{
    struct own_script *own = own_script_create(&(struct own_script_source){
        .file = file,
        .kind = kind,
        .player = view->scope.player,
        .actions = &view->actions,
        .settings = &view->values,
        .cpu_time = cpu_time,
        .is_trial = true,
    });
    if (own)
        own_script_add_start_problems(own, problems);
    own_script_destroy(own);
}

void own_scripts_try(const struct binding_view *view, nanoseconds (*cpu_time)(void),
                     struct problems *problems)
{
    for (enum own_script_kind kind = 0; kind < OWN_SCRIPT_COUNT; kind++)
        try_script(view, view->layers.scripts[kind], kind, cpu_time, problems);
}

static void search_actions(struct search *search, const struct action_list *actions)
{
    search->is_found = action_name_is_known(actions, search->spelling.typed);
    for (size_t i = 0; i < actions->count; i++)
        spelling_offer(&search->spelling, actions->actions[i].name);
    if (!search->spelling.nearest || search->spelling.nearest == search->nearest)
        return;
    snprintf(search->nearest, sizeof search->nearest, "%s", search->spelling.nearest);
    search->spelling.nearest = search->nearest;
}

static void search_game(void *data, struct binding_view *game)
{
    struct searches *searches = data;
    for (size_t i = 0; i < searches->mentions.count; i++) {
        if (!searches->list[i].is_found)
            search_actions(&searches->list[i], &game->actions);
    }
}

static void warn_of_unknown_actions(const struct binding_view *view, const struct ini_file *file,
                                    struct problems *problems)
{
    struct searches *searches = alloc_zeroed(1, sizeof *searches);
    path_mentions_init(&searches->mentions, file->text);
    for (size_t i = 0; i < searches->mentions.count; i++) {
        const char *name = action_path_name(searches->mentions.list[i].path);
        searches->list[i].spelling.typed = name;
        searches->list[i].is_found = !name;
    }
    binding_view_for_each_game(view, search_game, searches);
    for (size_t i = 0; i < searches->mentions.count; i++) {
        const struct search *search = &searches->list[i];
        if (search->is_found)
            continue;
        struct failure failure;
        fail(&failure, FAILURE_NOT_FOUND, "no game that has run has the action \"%.128s\"",
             search->spelling.typed);
        spelling_suggest(&search->spelling, &failure);
        problems_warn(problems, file->file, searches->mentions.list[i].line, failure.message);
    }
    path_mentions_finish(&searches->mentions);
    free(searches);
}

void own_script_check(const struct binding_view *view, struct ini_file *file,
                      enum own_script_kind kind, nanoseconds (*cpu_time)(void),
                      struct problems *problems)
{
    try_script(view, file, kind, cpu_time, problems);
    if (binding_view_knows_game(view))
        return;
    if (*view->scope.app)
        known_apps_warn_of_absence(view->files.store, view->scope.app, file->file, problems);
    else
        warn_of_unknown_actions(view, file, problems);
}
