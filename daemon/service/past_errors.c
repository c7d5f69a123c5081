#include "past_errors.h"

#include <stdio.h>

#include "alloc.h"
#include "own_script.h"

static void drop(struct past_errors *errors, size_t index)
{
    ini_unref(errors->list[index].file);
    free(errors->list[index].message);
    array_remove(errors->list, &errors->count, index, sizeof *errors->list);
}

static void keep_error(struct past_errors *errors, const char *app, const struct slot *slot,
                       enum own_script_kind kind)
{
    const struct own_script *own = slot->player->own_scripts[kind];
    if (!own || !own_script_poll_error(own))
        return;
    if (errors->count == MAX_PAST_ERRORS)
        drop(errors, 0);
    struct past_error *error = &errors->list[errors->count++];
    snprintf(error->app, sizeof error->app, "%s", app);
    memcpy(error->profile, slot->profile, sizeof error->profile);
    error->file = ini_ref(slot->player->config.layers.scripts[kind]);
    error->message = alloc_text(own_script_poll_error(own));
}

void past_errors_keep(struct past_errors *errors, const struct session *session)
{
    if (!session_is_game(session))
        return;
    for (int i = 0; i < session->player_count; i++) {
        for (enum own_script_kind kind = 0; kind < OWN_SCRIPT_COUNT; kind++)
            keep_error(errors, session->app, &session->slots[i], kind);
    }
}

void past_errors_forget(struct past_errors *errors, const struct session *session)
{
    if (!session_is_game(session))
        return;
    for (size_t i = errors->count; i-- > 0;) {
        if (strcmp(errors->list[i].app, session->app) == 0)
            drop(errors, i);
    }
}

static bool matches(const char *wanted, const char *name)
{
    return !wanted || strcmp(wanted, name) == 0;
}

void past_errors_add_to(const struct past_errors *errors, const struct user_files *files,
                        const char *app, const char *profile, struct problems *problems)
{
    for (size_t i = 0; i < errors->count; i++) {
        const struct past_error *error = &errors->list[i];
        if (matches(app, error->app) && matches(profile, error->profile) &&
            user_files_is_current(files, error->file))
            problems_add_message(problems, error->message);
    }
}

void past_errors_finish(struct past_errors *errors)
{
    while (errors->count > 0)
        drop(errors, errors->count - 1);
}
