/*
 * What happens when somebody starts to use a device. A pad that is only plugged in is idle, and has
 * a player only for the time being. It gets its real slot when it is picked up, and idle pads then
 * make way for it.
 */
#pragma once

#include "session_state.h"

/* Moves devices as the current report calls for. Returns false if no player is to hear it. */
bool session_follow_use(struct session *session, struct placement *placement);

/* Says that another program now keeps a pad to itself. The pad is idle again until it is used. */
void session_note_silence(struct session *session, const struct device *device);
