#include "frozen_games.h"

static const nanoseconds SILENCE_BEFORE_CHECK = 500 * MILLISECOND;
static const nanoseconds TIME_TO_ANSWER = SECOND; /* longer than any frame of a running game */

void frozen_game_hear(struct session *session, nanoseconds now)
{
    if (session->manual_clock)
        return;
    session->context.outputs_changed |= session->liveness.state == GAME_FROZEN;
    session->liveness.state = GAME_HEARD;
    session->liveness.since = now;
}

nanoseconds frozen_game_due(const struct session *session)
{
    const struct game_liveness *liveness = &session->liveness;
    if (!liveness->drives_force)
        return NEVER;
    if (liveness->state == GAME_HEARD)
        return liveness->since + SILENCE_BEFORE_CHECK;
    if (liveness->state == GAME_ASKED)
        return liveness->since + TIME_TO_ANSWER;
    return NEVER;
}

void frozen_game_check(struct session *session, nanoseconds now)
{
    struct game_liveness *liveness = &session->liveness;
    liveness->since = now;
    if (liveness->state == GAME_HEARD) {
        liveness->state = GAME_ASKED;
        session_emit(session, "session.check", (struct event_field[]){{0}});
        return;
    }
    liveness->state = GAME_FROZEN;
    session->context.outputs_changed = true;
}
