/*
 * Holds an exit event ready for each hover and selection that the game has seen begin, so that it
 * sees them end even if the daemon goes away.
 */
#pragma once

#include "events.h"

/* All zeros is none. */
struct exit_events {
    struct exit_event *newest;
};

/* Takes note of an event. Returns false for an enter that there is no memory to keep track of. */
bool exit_events_hear(struct exit_events *exits, const interact_data *event);

/* The daemon is gone: pushes them all, with velocities of zero. */
void exit_events_push_all(struct exit_events *exits, struct event_queue *queue);

void exit_events_finish(struct exit_events *exits);
