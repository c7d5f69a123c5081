/*
 * Loads the game's script and bindings, and rebinds players whose files have changed. Jobs do the
 * slow part, for one player at a time, while the current players play on.
 */
#pragma once

#include "session_state.h"

/* What a game brings along. Any of it may be missing. */
struct game_texts {
    struct stock_scripts stock; /* with these, their bindings take the place of the first below */
    struct named_text script;
    struct named_text bindings[2]; /* the second go over the first */
};

/*
 * Starts every player afresh. Stock scripts replace all that the session had. Without them, what
 * the texts lack stays, except that a script replaces a stock script which was named alone.
 * Once the session has settled, its `load_state` says how that went.
 */
void session_load(struct session *session, const struct game_texts *texts);

/*
 * Replaces the game's bindings while its scripts run on, as a change to the user's files would. The
 * load fails if the new bindings declare other actions.
 */
void session_rebind(struct session *session, const struct game_texts *texts);

/* Works out the players' profiles again, and rebinds those whose files then differ. */
void session_follow_profiles(struct session *session, player_set players);

/* True while some player is still to be rebound. */
bool session_is_rebinding(const struct session *session);

/* Gives a player the profile that the game names. NULL leaves it to the slot and devices again. */
void session_choose_profile(struct session *session, int player, const char *profile);

/* Replaces a player's rebindings, in a session where the user's files do not apply. */
void session_set_unsaved(struct session *session, int player, struct ini_file *unsaved);

/* Starts the next job, if there is one to start and nothing is in its way. */
void session_start_next_job(struct session *session);

/* Replaces a slot's player with the one that the last load has started. */
void session_take_over(struct session *session, int number);
