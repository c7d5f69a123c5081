#include "ticks.h"

#include "pending_work.h"

/*
 * After a stall, reports are waiting that are older than the present. A tick would move the
 * session's time past them, so ticks hold back for a moment while those are read.
 */
static const nanoseconds STALL = 100 * MILLISECOND;
static const nanoseconds TIME_TO_READ = 5 * MILLISECOND;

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
    return nanoseconds_max(session->start + due, session->schedule.resumes);
}

/* A virtual device needs real time between a macro's presses, so an emulation makes up for none. */
static bool has_overdue_step(const struct session *session, nanoseconds now)
{
    return session->schedule.step_due < now - session->start && !session->manual_clock &&
           !session->pending_players && !session_is_emulating(session);
}

static void run_overdue_step(struct session *session)
{
    session_catch_up(session, session->start + session->schedule.step_due);
    step_first_due_player(session);
}

void session_run_overdue_steps(struct session *session, nanoseconds now)
{
    while (has_overdue_step(session, now))
        run_overdue_step(session);
}

void session_tick(struct session *session, nanoseconds now)
{
    struct schedule *schedule = &session->schedule;
    if (session->pending_players) {
        session_do_pending_work(session, now);
        return;
    }
    if (schedule->resumes == 0 && now - session_next_tick(session) > STALL) {
        schedule->resumes = now + TIME_TO_READ;
        return;
    }
    if (has_overdue_step(session, now)) {
        run_overdue_step(session);
    } else {
        session_catch_up(session, now);
        run_due(session);
    }
    if (schedule->resumes != 0 && session_next_tick(session) > now)
        schedule->resumes = 0;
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
