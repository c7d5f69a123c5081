/* The inside of interact_client. */
#pragma once

#include "dialer.h"
#include "link.h"
#include "liveness.h"
#include "recovery.h"
#include "values.h"

/* Set in the id of a call that nobody waits for, whose response becomes an event. */
#define SENT_ID_BIT 0x80000000U

/* No call of the game's gets any of these. */
#define IGNORED_ID 0U
#define RESTORING_ID SENT_ID_BIT
#define PING_ID (SENT_ID_BIT - 1)
#define REPORT_ID (SENT_ID_BIT - 2)

struct interact_client {
    struct link link;
    struct values values;
    struct event_queue events;
    struct event_queue next_events; /* made while a call waited, for the next poll */
    struct dialer dialer;
    struct recovery recovery;
    struct liveness liveness;
    double timeout;
    bool change_events;
    uint32_t last_id;
    struct buffer unanswered; /* the ids that interact_send() has given, in order */
};

/* True if interact_connect() has opened a session for it. */
static inline bool client_is_game(const interact_client *client)
{
    return client->values.player_count > 0;
}

/* A call whose parameters are written straight to the wire, as members of a map. */
struct outgoing {
    const char *method;
    void (*write)(struct writer *writer, const void *source);
    const void *source;
};

/* call.c: as interact_call() and interact_notify(), for a method that the journal does not keep. */
bool call_and_wait(interact_client *client, const struct outgoing *call, interact_data **out_result,
                   interact_error **out_error);
bool call_silently(interact_client *client, const struct outgoing *call);

/* Makes the "reply" event of one call of interact_send(), or a failed one for each. */
void calls_answer(interact_client *client, const struct message *response);
void calls_abandon(interact_client *client);

/* Takes over the parameters, which are NULL if memory has run out. */
bool notify_and_destroy(interact_client *client, const char *method, interact_data *parameters);
