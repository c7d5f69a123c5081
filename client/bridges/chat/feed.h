/*
 * Presents the chat to the service as an input device: it adds the device, and reports messages,
 * commands and votes as its inputs.
 */
#pragma once

#include "audience.h"
#include "bridge.h"

struct feed {
    struct bridge *bridge;
    const struct chat_settings *settings;
    char device[sizeof "chat-" + MAX_CHANNEL];
    bool connected; /* this and the next are what the service has been told */
    struct audience_state state;
};

/* Waits, and adds the device. */
bool feed_init(struct feed *feed, struct bridge *bridge, const struct chat_settings *settings,
               struct failure *failure);

/* Reports a message, and in the same step the commands that it presses. */
void feed_message(struct feed *feed, const struct chat_message *message, command_set pressed);

/* Reports what has changed. The state is NULL while there is no chat, and all is at rest. */
void feed_state(struct feed *feed, const struct audience_state *state);

/* For a service that has started anew, and knows nothing of what it was told. */
void feed_forget(struct feed *feed);
