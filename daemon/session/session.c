#include "session.h"

#include "alloc.h"
#include "feedback.h"

struct session *session_create(const struct session_options *options)
{
    struct session *session = alloc_zeroed(1, sizeof *session);
    session->app = alloc_text(options->app);
    if (options->name)
        session->name = alloc_text(options->name);
    session->owner = options->owner ? options->owner : session;
    session->manual_clock = options->manual_clock;
    session->remembered = options->remembered;
    session->process = options->process;
    session->facts.claims_focus = options->focused;
    session->focused = options->focused;
    session->start = NEVER;
    session->schedule.tick_due = NEVER;
    session->schedule.mix_due = NEVER;
    session->schedule.step_due = NEVER;
    session->user_files = options->user_files;
    session->player_count = options->player_count;
    session->assignment.mode = options->assign;
    session->assignment.player_count = options->player_count;
    session->context = (struct player_context){
        .host = options->host,
        .observer = options->observer,
        .owner = session->owner,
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

/* A job that is under way still uses the session, and so disposes of it when it finishes. */
void session_destroy(struct session *session)
{
    session->ended = true;
    if (!session->player_job)
        session_dispose(session);
}

void session_begin(struct session *session, nanoseconds now)
{
    assert(session->start == NEVER && session_player(session, 1));
    session->start = now;
    if (session->manual_clock)
        return;
    struct event_field fields[] = {{"time", VALUE_AXIS, {{to_seconds(now)}}}, {0}};
    session_emit(session, "session.started", fields);
}

void session_set_hearing(struct session *session, unsigned granted, unsigned heard)
{
    if (heard != session->context.heard)
        session_add_work(session, session_everybody(session), WORK_HEARING);
    session->context.heard = heard;
    session->seating_changed |= granted != session->granted;
    session->granted = granted;

    bool focused = granted != 0;
    if (session->focused == focused)
        return;
    session->focused = focused;
    session->schedule.tick_due = NEVER;
    session->schedule.ticking = 0;
    if (focused)
        session_add_work(session, session_everybody(session), WORK_FOCUS);
    else
        session_add_work(session, session_everybody(session), WORK_FOCUS_LOST);
}

void session_set_typing(struct session *session, bool is_typing, nanoseconds time)
{
    session->context.is_typing = is_typing;
    if (!is_typing && !session->manual_clock)
        session->typing_ended = time;
    session_add_work(session, session_everybody(session), WORK_HEARING);
}

void session_set_window_keys(struct session *session, struct window_key *keys)
{
    free(session->context.window_keys);
    session->context.window_keys = keys;
    session_add_work(session, session_everybody(session), WORK_WATCHES);
}

void session_pause(struct session *session, const char *reason, nanoseconds now)
{
    bool paused = reason != NULL;
    if (session->manual_clock || session->paused == paused)
        return;
    session_catch_up(session, now);
    session->paused = paused;
    if (paused)
        session_emit(session, "input.paused",
                     (struct event_field[]){text_field("reason", reason), {0}});
    else
        session_emit(session, "input.resumed", (struct event_field[]){{0}});
}

void session_follow_sets(struct session *session, player_set players)
{
    session_add_work(session, players, WORK_SETS);
}

void session_watch(struct session *session, const char *const *prefixes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        watch_list_add(&session->context.watches, prefixes[i]);
    session_add_work(session, session_everybody(session), WORK_WATCHES);
}

bool session_watch_shared_paths(struct session *session)
{
    static const size_t slice = 2048;
    struct path_tree *tree = session->context.shared_tree;
    path_tree_update_watches(tree, session->next_shared_path, slice);
    session->context.stage->session.follow_watches(session);
    session->next_shared_path += slice;
    if (session->next_shared_path < tree->count)
        return false;
    session->next_shared_path = 0;
    return true;
}

void session_unwatch_all(struct session *session)
{
    watch_list_finish(&session->context.watches);
    session->context.watches = (struct watch_list){0};
    session->initial_watch_count = 0;
}

void session_ask_for_stage_step(struct session *session, player_set players)
{
    session_add_work(session, players, WORK_STAGE);
}

void session_capture(struct session *session, struct player *player, struct capture_request request,
                     nanoseconds now)
{
    session_catch_up(session, now);
    request.deadline += session->context.time;
    request.asked_at = now;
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

struct device_rules *session_read_rules(struct user_files *files, const struct session_host *host)
{
    struct device_rules *rules = device_rules_create(user_files_get(files, SERVICE_FILE));
    device_rules_resolve(rules, files->store, host->check_service_line, host->data);
    return rules;
}

/* Reads interactd.ini again if it has changed. Returns true if it has. */
static bool follow_rules(struct session *session)
{
    if (!session->user_files)
        return false;
    struct ini_file *file = user_files_get(session->user_files, SERVICE_FILE);
    bool changed = file != session->context.rules->file;
    ini_unref(file);
    if (changed)
        session_replace_rules(session,
                              session_read_rules(session->user_files, session->context.host));
    if (changed || session->start == NEVER)
        problems_add_all(&session->problems, &session->context.rules->problems);
    return changed;
}

void session_follow_files(struct session *session, nanoseconds now)
{
    session_catch_up(session, now);
    session_tell_problems(session);
    problems_finish(&session->problems);
    session->told.mistakes = 0;
    session->told.warnings = 0;
    if (follow_rules(session))
        session->reload.forced = session_everybody(session);
    session_tell_problems(session);
    session_follow_profiles(session, session_everybody(session));
}
