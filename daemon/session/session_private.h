/* What the three files of a session share. */
#pragma once

#include "session.h"

void session_catch_up(struct session *session, nanoseconds now);
void session_emit(const struct session *session, const char *name,
                  const struct event_field *fields);

/* Call after a player's step. */
void session_plan_tick(struct session *session, const struct player *player);

/* Takes over new rules for the devices, and seats them accordingly. */
void session_replace_rules(struct session *session, struct device_rules *rules);

/* Works out a player's profile, and rebinds it if that or `force` calls for it. */
void session_follow_profile(struct session *session, int player, bool force);

void session_finish_files(struct session *session);
