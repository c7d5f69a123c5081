#include "ticks.h"

#include "pending_work.h"

static void begin_tick(struct session *session)
{
    session->schedule.tick_due = NEVER;
    for (int number = 1; number <= session->player_count; number++) {
        if (player_needs_ticks(session_player(session, number)))
            session->schedule.ticking |= only_player(number);
    }
}

static void tick_next_player(struct session *session)
{
    struct schedule *schedule = &session->schedule;
    if (!schedule->ticking)
        begin_tick(session);
    if (!schedule->ticking)
        return;
    struct player *player = session_first_of(session, schedule->ticking);
    schedule->ticking &= ~only_player(player->number);
    player_tick(player);
    session_plan_tick(session, player);
}

/* A hold or a macro's next step comes at its own time, also between ticks. */
static void step_first_due_player(struct session *session)
{
    bool has_stepped = false;
    session->schedule.step_due = NEVER;
    for (int number = 1; number <= session->player_count; number++) {
        struct player *player = session_player(session, number);
        if (!has_stepped && player_due(player) <= session->context.time) {
            player_tick(player);
            session_plan_tick(session, player);
            has_stepped = true;
        }
        session->schedule.step_due =
            nanoseconds_min(session->schedule.step_due, player_due(player));
    }
}

/* Haptic effects start and end when they are meant to, also between ticks. */
static void mix(struct session *session)
{
    session->schedule.mix_due = NEVER;
    for (int number = 1; number <= session->player_count; number++) {
        struct player *player = session_player(session, number);
        if (player->mixer.due <= session->context.time)
            player_publish(player);
        session->schedule.mix_due = nanoseconds_min(session->schedule.mix_due, player->mixer.due);
    }
}

static nanoseconds stage_due(const struct session *session)
{
    return session->context.stage->session.next_due(session);
}

/* Returns the session's time at which something is next due, or NEVER. It is not in the past. */
static nanoseconds next_due(const struct session *session)
{
    const struct schedule *schedule = &session->schedule;
    nanoseconds due =
        nanoseconds_min(nanoseconds_min(schedule->mix_due, schedule->tick_due), stage_due(session));
    due = nanoseconds_min(due, schedule->step_due);
    if (schedule->ticking || due < session->context.time)
        return session->context.time;
    return due;
}

static void run_due(struct session *session)
{
    if (session->schedule.mix_due <= session->context.time)
        mix(session);
    else if (session->schedule.step_due <= session->context.time)
        step_first_due_player(session);
    else if (stage_due(session) <= session->context.time)
        session->context.stage->session.advance(session);
    else
        tick_next_player(session);
}

nanoseconds session_next_tick(const struct session *session)
{
    if (session->pending_players)
        return session->start;
    if (session->manual_clock)
        return NEVER;
    nanoseconds due = next_due(session);
    if (due == NEVER)
        return NEVER;
    return session->start + due;
}

void session_tick(struct session *session, nanoseconds now)
{
    session_catch_up(session, now);
    if (session->pending_players)
        session_do_pending_work(session, now);
    else
        run_due(session);
}

bool session_advance(struct session *session, nanoseconds target)
{
    nanoseconds due = next_due(session);
    if (due > target) {
        session->context.time = target;
        return false;
    }
    session->context.time = due;
    run_due(session);
    return true;
}
