/* The inside of interact_client, which holds the state of every part of the library. */
#pragma once

#include "clock.h"
#include "link.h"
#include "liveness.h"
#include "pads.h"
#include "reconnect.h"
#include "replies.h"
#include "restore/saved_session.h"
#include "transport/dialer.h"
#include "values.h"

struct interact_client {
    struct link link;
    struct values values;
    struct event_queue events;
    struct event_queue next_events; /* made while a call waited, for the next poll */
    struct replies replies;
    struct dialer dialer;
    struct saved_session saved;
    struct reconnect reconnect;
    struct liveness liveness;
    struct session_clock clock;
    struct pads pads;
    double timeout;          /* seconds that a call waits for its response */
    double report_wait;      /* seconds that the game has allowed the next poll, or 0 */
    uint64_t awaited_report; /* the number after that of the last one that a poll has waited for */
    bool is_typing;
    uint32_t last_id;
};

/* True if interact_connect() has opened a session for it. Tools have none. */
static inline bool client_is_game(const interact_client *client)
{
    return client->values.player_count > 0;
}
