/*
 * Decides what the viewers' messages do: which commands they press, how they count in votes, and
 * whether their text is passed on to games. It applies the limits on how fast one viewer, and all
 * of them together, may write.
 */
#pragma once

#include "chat_settings.h"
#include "nanoseconds.h"

/* A bit for each command of the settings. */
typedef uint64_t command_set;

struct verdict {
    bool passes;         /* its text goes to the games */
    bool crowded;        /* it does not, since everybody together says too much */
    command_set pressed; /* also those that were down already */
};

struct audience_state {
    command_set held;
    double levels[MAX_CONTROLS];
    nanoseconds until; /* time alone may change it; NEVER if it cannot */
};

/* The settings must outlive it. */
struct audience *audience_create(const struct chat_settings *settings, uint64_t seed);
void audience_destroy(struct audience *audience); /* accepts NULL */

struct verdict audience_hear(struct audience *audience, const struct chat_message *message,
                             nanoseconds now);

/* Votes are counted 20 times a second at most. */
struct audience_state audience_read(struct audience *audience, nanoseconds now);
