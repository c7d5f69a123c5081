/*
 * Does the work that session_add_work() has noted. It takes one player in each turn of the loop, so
 * that a session with 64 players holds nobody up.
 */
#pragma once

#include "session_state.h"

/* True while something that has been asked of the session has yet to be carried out. */
static inline bool session_has_pending_work(const struct session *session)
{
    return session->pending_players || session->awaits_stage || session->player_job;
}

/* Does the work of the first player who has some, if any. It does not wait for jobs. */
void session_do_pending_work(struct session *session, nanoseconds now);

/* Does the work of that player. The session's time must be up to date. */
void session_do_work_of(struct session *session, int number);
