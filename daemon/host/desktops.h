/* The desktops that may tell who has the focus, and what their answers come to together. */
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

/* Takes the report of the desktop that was given this link. */
void desktop_set_take_report(struct backend_link *link, const struct focus_report *report);
