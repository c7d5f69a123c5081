/* The One Euro filter of Casiez, Roussel and Vogel: smooth at rest, and without lag in motion. */
#pragma once

#include <stddef.h>

struct one_euro_tuning {
    double rest_cutoff; /* hertz */
    double speed_gain;  /* hertz more for each unit a second */
};

/* Filters up to four numbers that move together. */
struct one_euro {
    double values[4];
    double speeds[4];
};

void one_euro_reset(struct one_euro *filter, const double *samples, size_t count);

/* `ease` from 0 to 1 scales how far it follows. */
void one_euro_follow(struct one_euro *filter, struct one_euro_tuning tuning, const double *samples,
                     size_t count, double dt, double ease);
