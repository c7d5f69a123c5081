/* Turns the daemon's times, which count from the session's start, into those of interact_now(). */
#pragma once

#include "reader.h"

/* All zeros is a manual clock, whose times stay as they are. */
struct session_clock {
    bool is_real;
    double start;
};

/* Takes every message, in order. Returns true if nothing else needs to see the message. */
bool clock_hear(struct session_clock *clock, const struct message *message);

/* Returns when a notification's changes or event happened, or 0 if it does not say. */
double clock_time_of(const struct session_clock *clock, const struct message *notification);
