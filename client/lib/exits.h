/* The exits that the game is owed, for each hover and selection that it has seen begin. */
#pragma once

#include "events.h"

/* All zeros is none. */
struct exits {
    struct owed_exit *newest;
};

/* Takes note of an event. Returns false for an enter that there is no memory to keep track of. */
bool exits_hear(struct exits *exits, const interact_data *event);

/* The daemon is gone: pushes them all, with nothing thrown. */
void exits_pay(struct exits *exits, struct event_queue *queue);

void exits_finish(struct exits *exits);
