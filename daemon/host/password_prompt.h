/*
 * Tells from a terminal's modes and its foreground job whether it is asking for a password. A game
 * in another tab or pane must hear no keys meanwhile.
 */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* True if one of the terminals of that process, other than `own`, is asking for a password. */
bool password_prompt_is_shown(pid_t pid, dev_t own);
