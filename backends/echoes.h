/*
 * Remembers what the virtual keyboard and mouse have just sent. XWayland does not say which device
 * an event is from, so there this is the only way to keep the daemon from reading its own keys.
 */
#pragma once

#include <stdbool.h>

/* The code is the kernel's, of a key or a button. */
void echoes_note_key(unsigned code, bool is_down);

/* Call once for each press that is heard. Each virtual press makes it true once. */
bool echoes_take_press(unsigned code);

/* A compositor merges and scales movements, so these go by time alone. */
enum echo_motion {
    ECHO_MOVE,
    ECHO_SCROLL,
    ECHO_MOTION_COUNT,
};

void echoes_note_motion(enum echo_motion motion);
bool echoes_have_motion(enum echo_motion motion);
