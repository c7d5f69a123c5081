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
    if (chores & CHORE_FOCUS)
        player_set_focus(slot->player, session->focused);
    if (chores & CHORE_SETS)
        player_follow_sets(slot->player);
    if (chores & CHORE_WATCHES)
        player_follow_watches(slot->player);
    session_plan_tick(session, slot->player);
    session_plan_preparation(session);
}

void session_do_chore(struct session *session, nanoseconds now)
{
    session_catch_up(session, now);
    if (session->owing)
        session_do_chores_of(session, first_player(session->owing));
}

/* Ticks lie on a grid, so skipping some does not shift the others. */
void session_plan_tick(struct session *session, const struct player *player)
{
    if (session->tick_due == NEVER && session->focused && player_needs_ticks(player))
        session->tick_due = (session->context.time / TICK + 1) * TICK;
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

nanoseconds session_next_tick(const struct session *session)
{
    if (session->manual_clock)
        return session->owing ? session->start : NEVER;
    if (session->owing || session->ticking)
        return session->start;
    return session->tick_due == NEVER ? NEVER : session->start + session->tick_due;
}

void session_tick(struct session *session, nanoseconds now)
{
    session_catch_up(session, now);
    if (session->owing)
        session_do_chore(session, now);
    else
        tick_next_player(session);
}

bool session_advance(struct session *session, nanoseconds target)
{
    bool due = session->ticking || session->tick_due <= target;
    if (!session->ticking)
        session->context.time = due ? session->tick_due : target;
    if (due)
        tick_next_player(session);
    return due;
}
