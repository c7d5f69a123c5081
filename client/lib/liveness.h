/*
 * Finds out that the daemon hangs, and then closes the connection as if the daemon had died.
 *
 * A silent daemon is pinged only while its silence would do harm: while the game holds something or
 * waits for an answer, or a motor of the client's own devices runs. So nothing wakes an idle game
 * or an idle daemon.
 *
 * It also answers the daemon's own check of whether the game has frozen.
 */
#pragma once

#include "input_set.h"
#include "interact.h"
#include "reader.h"

/* All zeros is that of a client whose daemon is not checked. Times are in seconds. */
struct liveness {
    bool is_enabled;
    bool has_answered;  /* this daemon has started, and knows how to say that it is busy */
    bool is_blocked;    /* it has warned of work during which it cannot answer */
    bool only_pointing; /* its last answer said that only a cursor moves the axes */
    bool has_heard;     /* a message has come since the last check */
    bool has_pinged;    /* in this silence */
    bool has_hung;      /* that is why the connection was closed */
    bool owes_answer;   /* to the daemon's check */
    double silence;
    double checked_at;
    double next_check;       /* 0 while none is planned */
    struct input_set motors; /* those that run */
};

/* Queues the first ping to a new daemon, which asks it to say when it is busy. */
void liveness_greet(interact_client *client);

/* True for the event by which the daemon asks whether the game still runs. */
bool liveness_is_check(const struct message *message);

/* Takes every message, in order. Returns true if nothing else needs to see the message. */
bool liveness_hear(struct liveness *liveness, const struct message *message);

/* Takes an event of the daemon's. */
void liveness_follow_motors(struct liveness *liveness, const interact_data *event);

/* Starts checking again, because a hang may now do harm: a call has been sent, for instance. */
void liveness_wake(interact_client *client);

/*
 * Call after everything that has arrived has been heard, and again by `next_check`, when the
 * client's descriptor becomes readable. `is_waiting` says that a call waits for its response.
 */
void liveness_check(interact_client *client, bool is_waiting);

/* The daemon is gone. Returns true if it had hung. */
bool liveness_forget_daemon(interact_client *client);

void liveness_finish(struct liveness *liveness);
