/* The warnings about a player's files that a running game puts into the log. */
#pragma once

#include "wiring.h"

/* Warns of names that the game lacks and that look like slips, and of options without an effect. */
void doubtful_lines_warn(const struct wiring *wiring, const struct script_settings *settings,
                         struct problems *problems);
