#include "alloc.h"
#include "session_private.h"

static const nanoseconds TICK = 4 * MILLISECOND;

struct session *session_create(const struct session_options *options)
{
    struct session *session = alloc_zeroed(1, sizeof *session);
    session->app = alloc_text(options->app);
    session->owner = options->owner;
    session->manual_clock = options->manual_clock;
    session->remembered = options->remembered;
    session->focused = options->focused;
    session->start = NEVER;
    session->tick_due = NEVER;
    session->user_files = options->user_files;
    session->player_count = options->player_count;
    session->assignment.mode = options->assign;
    session->assignment.player_count = options->player_count;
    session->context = (struct player_context){
        .host = options->host,
        .observer = options->observer,
        .repeatable = options->manual_clock,
    };
    if (options->user_files)
        session->context.rules =
            device_rules_create(user_files_get(options->user_files, SERVICE_FILE));
    for (int player = 1; player <= session->player_count; player++)
        device_rules_slot_profile(session->context.rules, player,
                                  session->slots[player - 1].profile);
    watch_list_add(&session->context.watches, "/action");
    watch_list_add(&session->context.watches, "/active-dev");
    return session;
}

void session_destroy(struct session *session)
{
    session_finish_files(session);
    assignment_finish(&session->assignment);
    device_rules_destroy(session->context.rules);
    watch_list_finish(&session->context.watches);
    free(session->app);
    free(session);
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

/* Ticks lie on a grid, so skipping some does not shift the others. */
void session_plan_tick(struct session *session, const struct player *player)
{
    if (session->tick_due == NEVER && session->focused && player_needs_ticks(player))
        session->tick_due = (session->context.time / TICK + 1) * TICK;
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

void session_set_focus(struct session *session, bool focused, nanoseconds now)
{
    if (session->focused == focused)
        return;
    session_catch_up(session, now);
    session->focused = focused;
    session->seating_changed = true;
    session->tick_due = NEVER;
    for (int number = 1; number <= session->player_count; number++) {
        player_set_focus(session_player(session, number), focused);
        session_plan_tick(session, session_player(session, number));
    }
}

void session_follow_sets(struct session *session, struct player *player, nanoseconds now)
{
    session_catch_up(session, now);
    player_follow_sets(player);
    session_plan_tick(session, player);
}

void session_watch(struct session *session, const char *const *prefixes, size_t count,
                   nanoseconds now)
{
    session_catch_up(session, now);
    for (size_t i = 0; i < count; i++)
        watch_list_add(&session->context.watches, prefixes[i]);
    for (int number = 1; number <= session->player_count; number++)
        player_follow_watches(session_player(session, number));
}

void session_capture(struct session *session, struct player *player, struct capture_request request,
                     nanoseconds now)
{
    session_catch_up(session, now);
    request.deadline += session->context.time;
    player_start_capture(player, &request);
    session_plan_tick(session, player);
}

static void run_tick(struct session *session)
{
    session->tick_due = NEVER;
    for (int number = 1; number <= session->player_count; number++) {
        struct player *player = session_player(session, number);
        if (player_needs_ticks(player)) {
            player_tick(player);
            session_plan_tick(session, player);
        }
    }
}

nanoseconds session_next_tick(const struct session *session)
{
    return session->manual_clock || session->tick_due == NEVER ? NEVER
                                                               : session->start + session->tick_due;
}

void session_tick(struct session *session, nanoseconds now)
{
    if (now < session_next_tick(session))
        return;
    session_catch_up(session, now);
    run_tick(session);
}

bool session_advance(struct session *session, nanoseconds target)
{
    bool due = session->tick_due <= target;
    session->context.time = due ? session->tick_due : target;
    if (due)
        run_tick(session);
    return due;
}
