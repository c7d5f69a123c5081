/*
 * Decides which of the user's profiles a player has. The game's choice comes first, then a card in
 * a reader, then the rule for one of the player's devices, and last the slot's own profile.
 */
#pragma once

#include "session_state.h"

/* Brings the `profile` of the player's slot up to date. It rebinds nobody. */
void profile_choice_update(struct session *session, int player);
