/*
 * Getting a client back to where it was, after its daemon has gone away.
 *
 *     CONNECTED --the connection ends, or the daemon hangs--> LOST
 *     LOST --the service answers the probe, or a private daemon is started--> RESTORING
 *     RESTORING --the session is back--> CONNECTED
 *
 * While a private daemon stands in, the probe stays out. Its answer leads to LOST again.
 */
#pragma once

#include "exits.h"
#include "journal.h"
#include "ledger.h"
#include "probe.h"
#include "reports.h"
#include "roster.h"

enum recovery_state {
    RECOVERY_CONNECTED,
    RECOVERY_LOST,
    RECOVERY_RESTORING,
};

/* All zeros is that of a client which has just connected. */
struct recovery {
    enum recovery_state state; /* as far as the game has been told */
    struct journal journal;
    struct ledger ledger;
    struct roster roster;
    struct exits exits;
    struct reports reports;
    struct probe probe;
    size_t replay_size;  /* bytes, while it is restoring */
    unsigned open_steps; /* of the restoration */
    double pause;        /* before the next attempt */
    double next_start;   /* when a private daemon may be started */
    double kill_time;    /* when a private daemon that we have left is no longer waited for */
    bool had_service;
    bool stands_in; /* a private daemon serves until the service is back */
};

/* Queues what every new daemon is told first. */
void recovery_greet(interact_client *client);

/* Takes an event of the daemon's. Returns whether the game is to get it. */
bool recovery_hear(struct recovery *recovery, const interact_data *event);

/* Takes the response to a call with RESTORING_ID. */
void recovery_take_response(interact_client *client, const struct message *response);

/* Takes any response as soon as it is read, and may be given it again. */
void recovery_hear_response(struct recovery *recovery, const struct message *response,
                            struct event_queue *events);

bool recovery_is_possible(const interact_client *client);

/* Ends a poll: notices that the connection is lost, and tries for another when it is time. */
void recovery_step(interact_client *client);

void recovery_finish(struct recovery *recovery);
