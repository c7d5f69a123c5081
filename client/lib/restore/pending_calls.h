/*
 * The queue in which calls with WHEN_ANSWERED wait until they can be saved. They are kept as the
 * bytes that were sent, so that a frame's moves allocate nothing.
 */
#pragma once

#include "protocol_methods.h"
#include "reader.h"
#include "writer.h"

struct pending_call {
    const struct method_declaration *declared;
    size_t size; /* of its message */
    uint32_t id;
    bool silent; /* the game does not get the response, so a refusal must become an event */
    bool failed;
};

/* All zeros is an empty queue. */
struct pending_calls {
    struct buffer queue; /* each call is followed by its message, oldest first */
    size_t answered;     /* how many bytes at the start are of calls that have had a response */
};

/* Copies the call and its message. Returns false without memory. */
bool pending_calls_add(struct pending_calls *calls, const struct pending_call *call,
                       const char *message);

/* If the response is to the oldest unanswered call, marks that call, gives it and returns true. */
bool pending_calls_answer(struct pending_calls *calls, const struct message *response,
                          struct pending_call *out_call);

/* These two need a queue that is not empty. The first returns the oldest call's message. */
const char *pending_calls_first(const struct pending_calls *calls, struct pending_call *out_call);
void pending_calls_drop_first(struct pending_calls *calls);

/*
 * The daemon is gone. Unanswered silent calls wait for the next one. The other unanswered calls
 * count as failed, since that is what the game is told.
 */
void pending_calls_forget_daemon(struct pending_calls *calls);

/* Writes the calls that have not failed, as they were first sent. */
void pending_calls_write(const struct pending_calls *calls, struct writer *writer);
