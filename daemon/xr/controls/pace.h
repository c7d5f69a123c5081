/* How fast hands have lately been moving a value, for a control that goes on when they let go. */
#pragma once

#include <stddef.h>

#include "nanoseconds.h"

enum {
    PACE_SAMPLES = 8
};

struct pace {
    struct pace_sample {
        nanoseconds time;
        double value;
    } latest, earlier[PACE_SAMPLES]; /* the newest of those first */
    size_t count;
};

void pace_start(struct pace *pace, double value, nanoseconds now);
void pace_note(struct pace *pace, double value, nanoseconds now);

/* In units a second, over the last 50 ms of the movement. It is 0 once that is as long ago. */
double pace_velocity(const struct pace *pace, nanoseconds now);
