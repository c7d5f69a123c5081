/* Time inside the daemon: whole nanoseconds, so that a replay is exact. */
#pragma once

#include <math.h>
#include <stdint.h>

typedef int64_t nanoseconds;

#define MILLISECOND ((nanoseconds)1000000)
#define SECOND (1000 * MILLISECOND)
#define NEVER INT64_MAX

static inline double to_seconds(nanoseconds time)
{
    return (double)time / (double)SECOND;
}

static inline nanoseconds from_seconds(double seconds)
{
    return llround(seconds * (double)SECOND);
}

static inline nanoseconds nanoseconds_min(nanoseconds a, nanoseconds b)
{
    return a < b ? a : b;
}

static inline nanoseconds nanoseconds_max(nanoseconds a, nanoseconds b)
{
    return a > b ? a : b;
}
