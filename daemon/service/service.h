/*
 * The service holds every session and every device, and decides which session hears which device.
 * This header, with those that it includes, is what a host and the methods use.
 */
#pragma once

#include "desktop_input.h"
#include "device_pool.h"
#include "device_use.h"
#include "focus.h"
#include "focus_rule.h"
#include "hearing_rule.h"
#include "service_state.h"

/* Sessions and devices must have been removed. */
void service_finish(struct service *service);

/* Takes over a session that has all of its players. Both fail if there are too many sessions. */
bool service_add_session(struct service *service, struct session *session, nanoseconds now,
                         struct failure *failure);
bool service_has_room_for_session(const struct service *service, struct failure *failure);

/* Ends the client's session and removes its devices. */
void service_remove_client(struct service *service, const void *owner, nanoseconds now);

/* Returns the latest running game, of that app unless it is NULL; or NULL. */
struct session *service_find_game(const struct service *service, const char *app);

/* Runs the device's report through every session, and ends it. `now` is the report's own time. */
void service_report(struct service *service, struct device *device, nanoseconds now);

/* While there is a reason, such as "locked", every session on a real clock is without focus. */
void service_set_away(struct service *service, const char *reason, nanoseconds now);

/* Call when the desktops have news. With `has_moved`, a window or the focus has changed hands. */
void service_set_desktop(struct service *service, const struct desktop_summary *desktop,
                         bool has_moved, nanoseconds now);

/* Returns what interactd.ini says, for the caller to destroy. */
struct device_rules *service_read_rules(struct service *service);

/* Starts to apply the user's files to every session, if any has changed. */
void service_follow_files(struct service *service, nanoseconds now);
bool service_is_rebinding(const struct service *service);

/* Call when the keyboard layout has changed, so that the labels of keys follow it. */
void service_follow_key_layout(struct service *service);

/*
 * Call after each batch of reports, requests or ticks. It brings the focus, the motors and the
 * lights up to date, once for the whole batch.
 */
void service_settle(struct service *service, nanoseconds now);

/* Stops every motor and force, and gives back every light, before the daemon ends. */
void service_rest(struct service *service, nanoseconds now);

/* Returns the time from which it wants service_tick(), or NEVER. */
nanoseconds service_next_tick(const struct service *service);

/* Does one player's part of what is due. Returns false if nothing is. */
bool service_tick(struct service *service, nanoseconds now);
