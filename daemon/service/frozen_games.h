/*
 * Finds a game that has frozen while it drives a wheel, so that its forces can stop.
 *
 * A game that polls sends nothing by itself. So while it has a force on, a silent game gets the
 * event session.check, and counts as frozen if no message follows. Only a client that has pinged
 * knows to answer. All times are the host's.
 */
#pragma once

#include "session_state.h"

/* Call with each message of a client that answers checks. A frozen game's forces then return. */
void frozen_game_hear(struct session *session, nanoseconds now);

/* Returns the time from which it wants frozen_game_check(), or NEVER. */
nanoseconds frozen_game_due(const struct session *session);
void frozen_game_check(struct session *session, nanoseconds now);
