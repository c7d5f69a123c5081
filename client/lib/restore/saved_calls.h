/*
 * The list of calls that a new daemon is sent again. It stays short, because a call that is added
 * removes the older ones that its declaration says it replaces.
 */
#pragma once

#include "data.h"
#include "saved_call.h"

/* All zeros is an empty list. */
struct saved_calls {
    struct saved_call *first; /* the oldest */
};

/* Takes over the parameters. Returns NULL if they are NULL, or without memory. */
struct saved_call *saved_call_create(const struct method_declaration *declared,
                                     interact_data *parameters);
void saved_call_destroy(struct saved_call *call);

/* Takes over the call. It allocates nothing, so it cannot fail. */
void saved_calls_add(struct saved_calls *calls, struct saved_call *call);

/* Returns the oldest call that a new one would replace, or NULL. */
struct saved_call *saved_calls_find_replaced(struct saved_calls *calls,
                                             const struct saved_call *newer);

/* True if the client has added that device as a fallback, as is done for a window's. */
bool saved_calls_have_fallback(const struct saved_calls *calls, const char *device);

/* Writes the calls of one phase as notifications, oldest first. */
void saved_calls_write(const struct saved_calls *calls, enum restore_phase phase,
                       struct writer *writer);

void saved_calls_finish(struct saved_calls *calls);
