#include "pending_work.h"

#include "profile_switch.h"
#include "session_files.h"

void session_do_work_of(struct session *session, int number)
{
    struct slot *slot = &session->slots[number - 1];
    unsigned work = slot->pending_work;
    slot->pending_work = 0;
    session->pending_players &= ~only_player(number);
    if (work & WORK_TAKEOVER)
        session_take_over(session, number);
    if (work & WORK_FOCUS_LOST)
        player_set_focus(slot->player, false);
    if (work & WORK_HEARING)
        player_follow_hearing(slot->player);
    if (work & WORK_CANCEL)
        player_cancel(slot->player);
    if (work & WORK_FOCUS)
        player_set_focus(slot->player, session->focused);
    if (work & WORK_SETS)
        player_follow_sets(slot->player);
    if (work & WORK_WATCHES)
        player_follow_watches(slot->player);
    if (work & WORK_STAGE)
        player_stage(slot->player)->step_alone(slot->player);
    if (work & WORK_PROFILE)
        profile_switch_work(session, number);
    session_plan_tick(session, slot->player);
    session_start_next_job(session);
}

void session_do_pending_work(struct session *session, nanoseconds now)
{
    session_catch_up(session, now);
    if (session->pending_players)
        session_do_work_of(session, first_player(session->pending_players));
}
