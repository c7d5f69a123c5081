/*
 * The scene and the rigs, for a new daemon. A call that changes them always asks for a response,
 * and waits here until that comes: only what the daemon has taken goes into the copies.
 */
#pragma once

#include "events.h"
#include "rig_copy.h"

/* All zeros is an empty ledger. */
struct ledger {
    struct scene_copy scene;
    struct rig_copy rigs;
    struct buffer calls; /* each is a record and its message, oldest first */
    size_t judged;       /* how many bytes of them have had their response */
    msgpack_zone *zone;
};

bool ledger_follows(const char *method);

/*
 * Copies a request. A `silent` one is a notification to the game, which hears of it only if it is
 * refused. Returns false without memory.
 */
bool ledger_add(struct ledger *ledger, const char *method, uint32_t id, bool silent,
                const char *message, size_t size);

/* Takes any response, any number of times. A silent call's refusal becomes an event. */
void ledger_hear(struct ledger *ledger, const struct message *response, struct event_queue *events);

/* The daemon is gone. Silent calls wait for the next; the game is told that others have failed. */
void ledger_abandon(struct ledger *ledger);

/* While there is no daemon: keeps the waiting calls few, by taking the oldest on trust. */
void ledger_compact(struct ledger *ledger);

void ledger_replay(struct ledger *ledger, struct writer *writer);
void ledger_finish(struct ledger *ledger);
