/*
 * Asks each desktop (KWin, GNOME, wlroots, X11) who has the focus, and combines their answers for
 * the service. Several can answer at once, as a compositor and its XWayland do.
 */
#pragma once

#include "backend_host.h"
#include "desktop.h"

struct desktop_set;

/* For the service, with the host as its data. */
extern const struct focus_host desktop_focus_host;

/* None is followed until the service asks for it. */
struct desktop_set *desktop_set_create(struct host *host);
void desktop_set_destroy(struct desktop_set *set);

/* Tries again those that cannot tell, since a client has brought news of a display. */
void desktop_set_retry(struct desktop_set *set);

/* Finds every game's place anew, after a change that no desktop reports. */
void desktop_set_locate_again(struct desktop_set *set);
