/*
 * Notices that the daemon has gone away, tells the game, finds another daemon and gives it the
 * saved session.
 *
 *     UP --the connection ends, or the daemon hangs--> LOST
 *     LOST --the service answers the probe, or the stand-in is started--> RESTORING
 *     RESTORING --the session is back--> UP
 *
 * While the stand-in serves in place of a service that was there, the probe stays open. When the
 * service answers it, the client leaves the stand-in and goes through LOST again.
 */
#pragma once

#include "exit_events.h"
#include "roster.h"
#include "transport/probe.h"

enum connection_state {
    CONNECTION_UP,
    CONNECTION_LOST,
    CONNECTION_RESTORING,
};

/* All zeros is that of a client which has just connected. Times are in seconds. */
struct reconnect {
    enum connection_state state; /* as far as the game has been told */
    struct roster roster;
    struct exit_events exits;
    struct probe probe;
    size_t restore_size;       /* while restoring: the bytes that were queued for it */
    unsigned restore_requests; /* while restoring: how many responses are still to come */
    double pause;              /* before the next attempt */
    double next_start;         /* when the stand-in may be started */
    double kill_time;          /* when a stand-in that we have left is no longer waited for */
    bool had_service;
    bool stands_in; /* the stand-in serves until the service is back */
};

/* Queues what every daemon is told first: to report assignments, and where the desktop is. */
void reconnect_greet(interact_client *client);

/* Takes an event of the daemon's. Returns whether the game is to get it. */
bool reconnect_hear_event(interact_client *client, const interact_data *event);

/* Takes any response as soon as it is read, and may be given it again. */
void reconnect_hear_response(interact_client *client, const struct message *response,
                             struct event_queue *events);

/* Takes a response with RESTORING_ID, once. The last one ends the restoring. */
void reconnect_take_restore_response(interact_client *client, const struct message *response);

/* False on a descriptor that the game gave, and on a manual clock. */
bool reconnect_is_possible(const interact_client *client);

/* Ends a poll: notices that the connection is lost, and tries for another when it is time. */
void reconnect_step(interact_client *client);

/* Call before the link is finished. */
void reconnect_finish(interact_client *client);
