/* What befalls all players of a session at once is carried out for one player at a time. */
#include "session_private.h"

static const nanoseconds TICK = 4 * MILLISECOND;

void session_add_chore(struct session *session, player_set players, enum chore chore)
{
    session->owing |= players;
    for (; players; players &= players - 1)
        session->slots[first_player(players) - 1].chores |= chore;
}

void session_do_chores_of(struct session *session, int number)
{
    struct slot *slot = &session->slots[number - 1];
    unsigned chores = slot->chores;
    slot->chores = 0;
    session->owing &= ~only_player(number);
    if (chores & CHORE_SEAT)
        session_seat_next(session, number);
    if (chores & CHORE_REST)
        player_set_focus(slot->player, false);
    if (chores & CHORE_HEARING)
        player_follow_hearing(slot->player);
    if (chores & CHORE_FOCUS)
        player_set_focus(slot->player, session->focused);
    if (chores & CHORE_SETS)
        player_follow_sets(slot->player);
    if (chores & CHORE_WATCHES)
        player_follow_watches(slot->player);
    if (chores & CHORE_STAGE)
        player_stage(slot->player)->step_alone(slot->player);
    session_plan_tick(session, slot->player);
    session_plan_preparation(session);
}

void session_do_chore(struct session *session, nanoseconds now)
{
    session_catch_up(session, now);
    if (session->owing)
        session_do_chores_of(session, first_player(session->owing));
}

nanoseconds session_next_grid_point(const struct session *session)
{
    return (session->context.time / TICK + 1) * TICK;
}

void session_plan_tick(struct session *session, struct player *player)
{
    session->context.stage->session.follow_step(session, player);
    if (player->mixer.due < session->mix_due)
        session->mix_due = player->mixer.due;
    if (session->tick_due == NEVER && session->focused && player_needs_ticks(player))
        session->tick_due = session_next_grid_point(session);
}

static void tick_next_player(struct session *session)
{
    if (!session->ticking) {
        session->tick_due = NEVER;
        for (int number = 1; number <= session->player_count; number++)
            session->ticking |=
                player_needs_ticks(session_player(session, number)) ? only_player(number) : 0;
    }
    if (!session->ticking)
        return;
    struct player *player = session_player(session, first_player(session->ticking));
    session->ticking &= session->ticking - 1;
    player_tick(player);
    session_plan_tick(session, player);
}

/* Effects start and end when they are meant to, between ticks too. */
static void mix(struct session *session)
{
    session->mix_due = NEVER;
    for (int number = 1; number <= session->player_count; number++) {
        struct player *player = session_player(session, number);
        if (player->mixer.due <= session->context.time)
            player_publish(player);
        if (player->mixer.due < session->mix_due)
            session->mix_due = player->mixer.due;
    }
}

static nanoseconds stage_due(const struct session *session)
{
    return session->context.stage->session.next_due(session);
}

/* From the session's start. */
static nanoseconds next_due(const struct session *session)
{
    nanoseconds due = session->mix_due < session->tick_due ? session->mix_due : session->tick_due;
    nanoseconds of_stage = stage_due(session);
    if (of_stage < due)
        due = of_stage;
    return session->ticking || due < session->context.time ? session->context.time : due;
}

static void run_due(struct session *session)
{
    if (session->mix_due <= session->context.time)
        mix(session);
    else if (stage_due(session) <= session->context.time)
        session->context.stage->session.advance(session);
    else
        tick_next_player(session);
}

nanoseconds session_next_tick(const struct session *session)
{
    if (session->owing)
        return session->start;
    return session->manual_clock || next_due(session) == NEVER ? NEVER
                                                               : session->start + next_due(session);
}

void session_tick(struct session *session, nanoseconds now)
{
    session_catch_up(session, now);
    if (session->owing)
        session_do_chore(session, now);
    else
        run_due(session);
}

bool session_advance(struct session *session, nanoseconds target)
{
    bool due = next_due(session) <= target;
    session->context.time = due ? next_due(session) : target;
    if (due)
        run_due(session);
    return due;
}
