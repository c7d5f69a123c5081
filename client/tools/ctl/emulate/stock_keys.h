/*
 * A game gets the keyboard from its window whatever we do. So that a key does one thing only, the
 * stock keys are bound just while a keyboard can play for somebody who has no pad.
 */
#pragma once

#include <interact.h>

#define STOCK_SCRIPT "gamepad"

/*
 * Binds or unbinds the keys to suit a result of device.list. `bound` says whether they are bound
 * now, and the result whether they are afterwards. It never waits.
 */
bool stock_keys_follow(interact_client *client, const interact_data *devices, int player_count,
                       bool bound);
