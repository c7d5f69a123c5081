/*
 * Runs what time alone calls for in a session: a player's step without new input (a tick), the
 * start or end of a haptic effect, and whatever the stage has planned.
 */
#pragma once

#include "session_state.h"

/* Returns the host's time from which the session wants session_tick(), or NEVER. */
nanoseconds session_next_tick(const struct session *session);

/* Does one piece of what is due, such as one player's pending work or its part of a tick. */
void session_tick(struct session *session, nanoseconds now);

/* The same for a manual clock. Returns false once nothing is left to do up to the target. */
bool session_advance(struct session *session, nanoseconds target);

/* Runs the steps that were due before that time, such as a hold's, each at its own time. */
void session_run_overdue_steps(struct session *session, nanoseconds now);
