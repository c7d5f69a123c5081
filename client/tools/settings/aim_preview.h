/*
 * A camera that turns as the chosen game's would. A session of its own wears the player's profile,
 * so the service does all of the work, and the game need not be running.
 */
#pragma once

#include <stdbool.h>

/* Call before each showing of the view. The session is open only while it is wanted. */
void aim_preview_follow(bool is_wanted);

/* Adds the picture, its angles and a button that centres it to the view. */
void aim_preview_show(void);
