/* Tells the game and the hand what an interactor is on: the events and pulses of hovering. */
#pragma once

#include "interactor.h"

/* Moves the hover to a node or a key. With 0 and NO_CAP, it ends. */
void hover_set(struct avatar *avatar, struct interactor *interactor, node_id id, int cap);

/* Queues an event of the interactor. The result is valid until the next one. */
struct avatar_event *hover_add_event(struct avatar *avatar, const struct interactor *interactor,
                                     const char *name, node_id id);

/* Plays a haptic pattern in the interactor's hand, if it has one. */
void hover_pulse(const struct avatar *avatar, const struct interactor *interactor,
                 const char *pattern);
