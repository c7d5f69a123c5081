/*
 * A game gets the keyboard from its window whatever we do. So that a key does one thing only, the
 * stock keys are bound just while a keyboard can play for somebody who has no pad.
 */
#pragma once

#include <interact.h>

#define STOCK_SCRIPT "gamepad"

/* Takes the result of device.list, and whether they are bound; returns the latter. Never waits. */
bool stock_keys_follow(interact_client *client, const interact_data *devices, int player_count,
                       bool bound);
