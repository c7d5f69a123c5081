/* What the files of a session share. */
#pragma once

#include "session.h"

/* In the order in which they are done. */
enum chore {
    CHORE_SEAT = 1 << 0, /* the slot's next player takes over */
    CHORE_REST = 1 << 1, /* focus has gone, even if it is back by now */
    CHORE_HEARING = 1 << 2,
    CHORE_FOCUS = 1 << 3,
    CHORE_SETS = 1 << 4,
    CHORE_WATCHES = 1 << 5,
    CHORE_STAGE = 1 << 6,
};

void session_add_chore(struct session *session, player_set players, enum chore chore);
void session_do_chores_of(struct session *session, int number);

/* Call after a player's step. */
void session_plan_tick(struct session *session, struct player *player);

/* Gives a device to those players. No event says that one of `staying` has left or joined. */
void seating_move(struct session *session, struct placement *placement, player_set players,
                  player_set staying);
void seating_tell_placement(const struct session *session, const struct placement *placement);

/* Moves devices as the current report calls for. Returns false if no player is to hear it. */
bool session_follow_use(struct session *session, struct placement *placement);

/* Takes over new rules for the devices, and seats them accordingly. */
void session_replace_rules(struct session *session, struct device_rules *rules);

/* Works out the players' profiles, and has those rebound for whom that calls for it. */
void session_follow_profiles(struct session *session, player_set players);

void session_seat_next(struct session *session, int number);
void session_finish_files(struct session *session);
