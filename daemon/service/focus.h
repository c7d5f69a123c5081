/*
 * Keeps each session's focus up to date. It asks the desktops where the clients are, applies the
 * rule of focus_rule.h, and has the backends listen only while some session may use them.
 */
#pragma once

#include "service_state.h"

/* Counts a client that needs the desktops to be followed, or no longer does. */
void service_hold_desktops(struct service *service, bool holds);

/* Asks where the session's client is. Call it when that or its `scope` may have changed. */
void service_locate(struct service *service, struct session *session, nanoseconds now);

/* Applies the rule to every session. Call it after any of its facts has changed. */
void service_follow_focus(struct service *service);

/* Call before a press goes to the sessions, since not every change of focus comes with an event. */
void service_recheck_focus(struct service *service, const struct device *device, nanoseconds now);

/* Finds the windows of a game. It takes NULL for one that is no longer listed. */
struct location service_locate_game(const struct service *service, const struct listed_game *game);
