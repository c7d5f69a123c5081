/*
 * A gyro at rest does not read zero. This learns that bias, and tells it from a slow, steady turn
 * by three kinds of evidence:
 *
 *   - A hand trembles, and a table does not. The sensor's own noise is noted with the bias, so even
 *     a very steady hand is told from the table.
 *   - A turn about any axis but the vertical tilts what the accelerometer reads.
 *   - A bias is small, and moves only as fast as the pad warms up. The more surprising a rate is,
 *     the longer the pad has to lie still before that rate is believed.
 *
 * Rates are in degrees a second.
 */
#pragma once

#include "triple.h"

/* Readings over some time. Each sum is weighted by seconds. */
struct reading_sums {
    double seconds;
    struct triple rate;
    struct triple acceleration;
};

/* All zeros has learnt nothing. */
struct drift {
    struct triple bias;
    bool is_learnt;
    double age;                /* the seconds of readings since the bias was last seen */
    double resting_tremor;     /* while it was seen; 0 for readings without noise */
    struct triple former_bias; /* from before a surprising one was believed */
    bool has_former_bias;

    /* Readings are judged in blocks of half a second. */
    struct reading_sums block;
    struct triple first_rate;
    struct triple offset;     /* of the smoothed rate from the first */
    struct triple offset_sum; /* these two are weighted by seconds */
    double square_sum;

    /* Blocks that agree make a stretch of stillness. */
    struct reading_sums stretch;
    double tremor; /* of its calmest block */
};

/* Takes a reading that has held for that long. Without an accelerometer, pass zeros for it. */
void drift_learn(struct drift *drift, struct triple rate, struct triple acceleration,
                 double seconds);

/* Returns the rate without the bias. */
struct triple drift_remove(const struct drift *drift, struct triple rate);

/* Call this after each reading. `kept` stays with the sensor from one game to the next. */
void drift_keep(const struct drift *drift, struct drift *kept);

/* Starts from what has been kept, unless the drift has learnt a bias itself. */
void drift_recall(struct drift *drift, const struct drift *kept);

/* Call this at a gap in the readings. What has been learnt stays. */
void drift_interrupt(struct drift *drift);
