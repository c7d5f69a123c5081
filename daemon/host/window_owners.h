/*
 * Decides whether a client has the focused window. A desktop names only the process that owns each
 * window, and that may be the game, its child, its launcher or the terminal that it runs in.
 */
#pragma once

#include "desktop.h"
#include "focus_facts.h"
#include "processes.h"

/* All zeros is a desktop without windows. */
struct window_owners {
    struct pid_list all;
    struct pid_list focused; /* more than one only where processes are known by name */
    bool is_by_name;
};

void window_owners_init(struct window_owners *owners, const struct focus_report *report);
void window_owners_finish(struct window_owners *owners);

/* Returns PLACE_NO_WINDOW for a process that is gone. */
enum place window_owners_place(const struct window_owners *owners, struct client_process peer,
                               const struct focus_facts *facts);
