/*
 * One connection's talk with an IRC server: logging in, joining, and staying alive. A server could
 * echo the token in any form, so no failure quotes it: each is in our own words.
 */
#pragma once

#include "chat_settings.h"
#include "nanoseconds.h"

struct dialogue_listener {
    void (*send)(void *data, const char *line); /* with its ending */
    void (*joined)(void *data);
    void (*message)(void *data, const struct chat_message *message);
    void (*junk)(void *data); /* a line has been left out */
    void *data;
};

enum dialogue_phase {
    DIALOGUE_LOGIN,
    DIALOGUE_JOINING,
    DIALOGUE_LISTENING,
    DIALOGUE_PINGED,
};

struct dialogue {
    const struct chat_settings *settings;
    struct dialogue_listener listener;
    enum dialogue_phase phase;
    nanoseconds deadline; /* for dialogue_tick() */
    bool hopeless;        /* it has failed in a way that trying again cannot mend */
    bool spoilt;          /* the line that is coming in is junk */
    size_t length;
    char line[MAX_IRC_LINE];
};

/* Sends the login. */
void dialogue_init(struct dialogue *dialogue, const struct chat_settings *settings,
                   struct dialogue_listener listener, nanoseconds now);

/* These two return false when the connection is to end. */
bool dialogue_receive(struct dialogue *dialogue, const char *bytes, size_t size, nanoseconds now,
                      struct failure *failure);
bool dialogue_tick(struct dialogue *dialogue, nanoseconds now, struct failure *failure);
