/* What KDE Plasma and GNOME need in order to tell the service who has the focus. */
#pragma once

#include <jansson.h>

#include "arguments.h"

/*
 * For `service enable` and `disable`. Both return a list with an object for each desktop that was
 * found: its "name", a "state", and a "message" for people. A failure is only such a state, since
 * the service works without the desktop's help.
 */
json_t *set_up_desktops(const struct arguments *arguments);
json_t *undo_desktop_setup(void);

/* For `doctor`: adds a finding in a GNOME session whose extension does not work. */
void examine_gnome(json_t *findings, const json_t *status);
