/* What events have told the game is there, so that a new daemon's tell it only what differs. */
#pragma once

#include "events.h"

/* All zeros is an empty roster. */
struct roster {
    struct member *members;
};

/* Takes note of an event. Returns false for one that tells the game what it knows. */
bool roster_hear(struct roster *roster, const interact_data *event);

/* The daemon is gone, and with it all certainty about who is there. */
void roster_doubt(struct roster *roster);

/* Pushes the event that takes back each thing which the new daemon has not confirmed. */
void roster_settle(struct roster *roster, struct event_queue *queue);

void roster_finish(struct roster *roster);
