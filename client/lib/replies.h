/*
 * Keeps track of the calls made with interact_send(), so that each gets exactly one "reply" event.
 */
#pragma once

#include "events.h"

/* All zeros is none. */
struct replies {
    struct buffer ids; /* of the calls that have had no response, oldest first */
};

/* Makes room for one replies_expect(). Returns false without memory. */
bool replies_reserve(struct replies *replies);
void replies_expect(struct replies *replies, uint32_t id);

bool replies_are_expected(const struct replies *replies);

/* Pushes the event for a response, unless nobody expects it. */
void replies_hear(struct replies *replies, const struct message *response,
                  struct event_queue *events);

/* The daemon is gone: pushes a reply with the error "disconnected" for each call. */
void replies_fail_all(struct replies *replies, struct event_queue *events);

void replies_finish(struct replies *replies);
