/*
 * To seat a device is to give it to a player. assignment.h decides who should get which device;
 * this file carries that out, by mounting the device in the players and telling the game.
 */
#pragma once

#include "session_state.h"

/* With `swallow`, not even the script sees the buttons that are already down. */
void session_add_device(struct session *session, struct device *device, bool swallow,
                        nanoseconds now);

/* The session must have the device. */
void session_remove_device(struct session *session, const struct device *device, nanoseconds now);

/* Returns NULL for a device that the session does not hear. Its client's own come first. */
struct placement *session_find_device(const struct session *session, const char *id);

/* Gives a device to the players that the game names. No automatic choice moves it afterwards. */
void session_assign(struct session *session, struct placement *placement, player_set players,
                    nanoseconds now);

/* Gives each of two devices the other's players. No event says that one has left or joined. */
void session_swap_seats(struct session *session, const struct device *a, const struct device *b,
                        nanoseconds now);

/* Call when a different one of the user's rules may now apply to the device. */
void session_follow_rule(struct session *session, const struct device *device);

/* Takes over new rules for the devices, and seats them accordingly. */
void session_replace_rules(struct session *session, struct device_rules *rules);

/* The rest is for the session's own files. Its time must be up to date. */

/* Gives a device to those players. No event says that one of `staying` has left or joined. */
void seating_move(struct session *session, struct placement *placement, player_set players,
                  player_set staying);

/* Seats a device that has no player and has just been pressed, if there is a slot for it. */
void seating_join(struct session *session, struct placement *placement);

/* Mounts a device anew in its players, who then ignore the buttons that it holds. */
void seating_remount(struct session *session, const struct placement *placement);

void seating_tell_placement(const struct session *session, const struct placement *placement);
