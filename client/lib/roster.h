/*
 * Remembers which devices and players the game has been told of, and whether input is paused.
 * After a reconnection, the game then hears only of what has changed.
 */
#pragma once

#include "events.h"

/* All zeros is an empty roster. */
struct roster {
    struct member *members;
};

/* Takes note of an event. Returns false for one that tells the game what it knows. */
bool roster_hear(struct roster *roster, const interact_data *event);

/* The daemon is gone. Each member must be announced again by the next one. */
void roster_mark_unconfirmed(struct roster *roster);

/* Removes the members that the new daemon has not announced, and pushes their departures. */
void roster_remove_unconfirmed(struct roster *roster, struct event_queue *queue);

void roster_finish(struct roster *roster);
