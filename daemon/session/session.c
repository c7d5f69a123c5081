#include "alloc.h"
#include "feedback.h"
#include "session_private.h"

struct session *session_create(const struct session_options *options)
{
    struct session *session = alloc_zeroed(1, sizeof *session);
    session->app = alloc_text(options->app);
    session->owner = options->owner;
    session->manual_clock = options->manual_clock;
    session->remembered = options->remembered;
    session->process = options->process;
    session->facts.claims_focus = options->focused;
    session->focused = options->focused;
    session->start = NEVER;
    session->tick_due = NEVER;
    session->mix_due = NEVER;
    session->user_files = options->user_files;
    session->player_count = options->player_count;
    session->assignment.mode = options->assign;
    session->assignment.player_count = options->player_count;
    session->context = (struct player_context){
        .host = options->host,
        .observer = options->observer,
        .owner = options->owner,
        .stage = options->host->stage,
        .shared_tree = &session->empty_tree,
        .repeatable = options->manual_clock,
    };
    path_tree_init(&session->empty_tree, &session->context.watches, NULL, NULL);
    if (options->user_files)
        session->context.rules = session_read_rules(options->user_files, options->host);
    for (int player = 1; player <= session->player_count; player++)
        device_rules_slot_profile(session->context.rules, player,
                                  session->slots[player - 1].profile);
    watch_list_add(&session->context.watches, "/action");
    watch_list_add(&session->context.watches, "/active-dev");
    session->context.stage->session.init(session);
    session->initial_watch_count = session->context.watches.count;
    return session;
}

static void free_session(void *data)
{
    struct session *session = data;
    session_finish_files(session);
    assignment_finish(&session->assignment);
    device_rules_destroy(session->context.rules);
    session->context.stage->session.finish(session);
    path_tree_finish(&session->empty_tree);
    watch_list_finish(&session->context.watches);
    free(session->app);
    free(session);
    alloc_trim();
}

void session_destroy(struct session *session)
{
    session->ended = true;
    if (!session->preparation)
        job_dispose(session->context.host->jobs, free_session, session);
}

nanoseconds session_time(const struct session *session, nanoseconds now)
{
    nanoseconds time = session->manual_clock ? 0 : now - session->start;
    return time > session->context.time ? time : session->context.time;
}

void session_catch_up(struct session *session, nanoseconds now)
{
    session->context.time = session_time(session, now);
}

void session_begin(struct session *session, nanoseconds now)
{
    session->start = now;
}

void session_emit(const struct session *session, const char *name, const struct event_field *fields)
{
    const struct observer *observer = &session->context.observer;
    observer->event(observer->data, session->context.time, name, fields);
}

void session_set_hearing(struct session *session, unsigned granted, unsigned heard)
{
    if (heard != session->context.heard)
        session_add_chore(session, session_everybody(session), CHORE_HEARING);
    session->context.heard = heard;
    session->seating_changed |= granted != session->granted;
    session->granted = granted;

    bool focused = granted != 0;
    if (session->focused == focused)
        return;
    session->focused = focused;
    session->tick_due = NEVER;
    session->ticking = 0;
    session_add_chore(session, session_everybody(session), focused ? CHORE_FOCUS : CHORE_REST);
}

void session_pause(struct session *session, const char *reason, nanoseconds now)
{
    if (session->manual_clock || session->paused == (reason != NULL))
        return;
    session_catch_up(session, now);
    session->paused = reason != NULL;
    session_emit(session, reason ? "input.paused" : "input.resumed",
                 (struct event_field[]){text_field(reason ? "reason" : NULL, reason), {0}});
}

void session_follow_sets(struct session *session, player_set players)
{
    session_add_chore(session, players, CHORE_SETS);
}

void session_watch(struct session *session, const char *const *prefixes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        watch_list_add(&session->context.watches, prefixes[i]);
    session->context.stage->session.follow_watches(session);
    session_add_chore(session, session_everybody(session), CHORE_WATCHES);
}

void session_ask_for_stage_step(struct session *session, player_set players)
{
    session_add_chore(session, players, CHORE_STAGE);
}

void session_capture(struct session *session, struct player *player, struct capture_request request,
                     nanoseconds now)
{
    session_catch_up(session, now);
    request.deadline += session->context.time;
    player_start_capture(player, &request);
    session_plan_tick(session, player);
}

void session_publish(struct session *session, struct player *player, nanoseconds now)
{
    session_catch_up(session, now);
    player_publish(player);
    session_plan_tick(session, player);
}

int64_t session_play(struct session *session, struct player *player, const struct effect *effect,
                     nanoseconds now)
{
    session_catch_up(session, now);
    int64_t id = feedback_play(player, effect);
    session_publish(session, player, now);
    return id;
}

void session_stop_effect(struct session *session, struct player *player, int64_t id,
                         nanoseconds now)
{
    mixer_stop(&player->mixer, id);
    session_publish(session, player, now);
}
