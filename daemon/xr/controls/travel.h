/*
 * Moves a value to its target as quickly as a top speed and an acceleration allow, and stops it
 * there. The value never leaves the range between two ends.
 */
#pragma once

#include <stdbool.h>

struct travel_state {
    double position;
    double velocity;
};

struct travel {
    struct travel_state start;
    double target; /* between the ends, as the start is */
    double speed;  /* more than 0, as the acceleration is */
    double acceleration;
    double low;
    double high;
};

/* Gives the state some seconds after the start. Returns whether it is still under way. */
bool travel_at(const struct travel *travel, double seconds, struct travel_state *out_state);

double travel_duration(const struct travel *travel);
