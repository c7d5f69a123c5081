/* The inside of interact_client. */
#pragma once

#include "dialer.h"
#include "link.h"
#include "recovery.h"
#include "values.h"

/* Set in the id of a call that nobody waits for, whose response becomes an event. */
#define SENT_ID_BIT 0x80000000U

/* No call of the game's gets either of these. */
#define IGNORED_ID 0U
#define RESTORING_ID SENT_ID_BIT

struct interact_client {
    struct link link;
    struct values values;
    struct event_queue events;
    struct dialer dialer;
    struct recovery recovery;
    double timeout;
    bool change_events;
    uint32_t last_id;
    struct buffer unanswered; /* the ids that interact_send() has given, in order */
};

/* call.c: makes the "reply" event of one call of interact_send(), or a failed one for each. */
void calls_answer(interact_client *client, const struct message *response);
void calls_abandon(interact_client *client);

/* Takes over the parameters, which are NULL if memory has run out. */
bool notify_and_destroy(interact_client *client, const char *method, interact_data *parameters);
