#include "session_state.h"

#include "alloc.h"
#include "log.h"
#include "player_start.h"

static const nanoseconds TICK = 4 * MILLISECOND;

nanoseconds session_time(const struct session *session, nanoseconds now)
{
    if (session->manual_clock || now - session->start < session->context.time)
        return session->context.time;
    return now - session->start;
}

void session_catch_up(struct session *session, nanoseconds now)
{
    session->context.time = session_time(session, now);
}

void session_emit(const struct session *session, const char *name, const struct event_field *fields)
{
    const struct observer *observer = &session->context.observer;
    observer->event(observer->data, session->context.time, name, fields);
}

/* Warnings go only to the log, since they may be about another game. */
void session_tell_problems(struct session *session)
{
    const struct message_list *mistakes = &session->problems.mistakes;
    for (; session->told.mistakes < mistakes->count; session->told.mistakes++) {
        const char *message = mistakes->messages[session->told.mistakes];
        log_line("%s", message);
        session_emit(session, "settings.error",
                     (struct event_field[]){text_field("message", message), {0}});
    }
    const struct message_list *warnings = &session->problems.warnings;
    for (; session->told.warnings < warnings->count; session->told.warnings++)
        log_line("%s", warnings->messages[session->told.warnings]);
}

void session_add_work(struct session *session, player_set players, enum pending_work work)
{
    assert(!(players & ~session_everybody(session)));
    session->pending_players |= players;
    for (; players; players &= players - 1)
        session->slots[first_player(players) - 1].pending_work |= work;
}

nanoseconds session_next_grid_point(const struct session *session)
{
    return (session->context.time / TICK + 1) * TICK;
}

/* A new profile may restart the script, which would cut the pulse short. So it waits for that. */
static bool is_pulse_due(const struct session *session, int number)
{
    return session->slots[number - 1].owes_pulse && !session->player_job &&
           !(session->reload.stale & only_player(number));
}

void session_plan_tick(struct session *session, struct player *player)
{
    session->context.stage->session.follow_step(session, player);
    if (player->mixer.due < session->schedule.mix_due)
        session->schedule.mix_due = player->mixer.due;
    session->schedule.step_due = nanoseconds_min(session->schedule.step_due, player_due(player));
    if (bindings_wanted_profile(player->bindings) || is_pulse_due(session, player->number))
        session_add_work(session, only_player(player->number), WORK_PROFILE);
    if (session->schedule.tick_due == NEVER && session->focused && player_needs_ticks(player))
        session->schedule.tick_due = session_next_grid_point(session);
}

void game_files_finish(struct game_files *files)
{
    free(files->script_file);
    free(files->script);
    layers_finish(&files->defaults);
    *files = (struct game_files){0};
}

static void free_session(void *data)
{
    struct session *session = data;
    for (int i = 0; i < session->player_count; i++) {
        player_destroy(session->slots[i].player);
        player_destroy(session->slots[i].next);
        ini_unref(session->slots[i].unsaved);
    }
    game_files_finish(&session->files);
    game_files_finish(&session->reload.files);
    problems_finish(&session->problems);
    assignment_finish(&session->assignment);
    device_rules_destroy(session->context.rules);
    session->context.stage->session.finish(session);
    path_tree_finish(&session->empty_tree);
    watch_list_finish(&session->context.watches);
    free(session->context.window_keys);
    free(session->app);
    free(session->name);
    free(session);
    alloc_trim();
}

void session_dispose(struct session *session)
{
    assert(session->ended && !session->player_job);
    job_dispose(session->context.host->jobs, free_session, session);
}
