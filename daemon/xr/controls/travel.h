/* The quickest way to stop at a target, within a speed and an acceleration, between two ends. */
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

/* Worked out from the start, however often it is asked. Returns whether it is still under way. */
bool travel_at(const struct travel *travel, double seconds, struct travel_state *out_state);

double travel_duration(const struct travel *travel);
