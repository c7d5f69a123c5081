/*
 * Sends the messages that a device reports, such as lines of chat, to the game as events. Changes
 * of a path could merge, and two equal messages must stay two.
 */
#pragma once

#include "player.h"

/* Emits the message in the device's current report, if there is one and the game watches it. */
void messages_emit(const struct player *player, const struct device *device);
