#include "one_euro.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static const double SPEED_CUTOFF = 4; /* hertz */
static const double SETTLED = 1e-6;   /* nearer than this it arrives, and so stops changing */

static double weight(double cutoff, double dt)
{
    return dt / (dt + 1 / (2 * M_PI * cutoff));
}

void one_euro_reset(struct one_euro *filter, const double *samples, size_t count)
{
    assert(count <= sizeof filter->values / sizeof filter->values[0]);
    *filter = (struct one_euro){0};
    memcpy(filter->values, samples, count * sizeof *samples);
}

void one_euro_follow(struct one_euro *filter, struct one_euro_tuning tuning, const double *samples,
                     size_t count, double dt, double ease)
{
    double speed = 0;
    for (size_t i = 0; i < count; i++) {
        double *kept = &filter->speeds[i];
        *kept += ((samples[i] - filter->values[i]) * ease / dt - *kept) * weight(SPEED_CUTOFF, dt);
        speed += *kept * *kept;
    }
    double share = weight(tuning.rest_cutoff + tuning.speed_gain * sqrt(speed), dt) * ease;
    for (size_t i = 0; i < count; i++) {
        double gap = samples[i] - filter->values[i];
        if (fabs(gap) < SETTLED)
            filter->values[i] = samples[i];
        else
            filter->values[i] += gap * share;
    }
}
