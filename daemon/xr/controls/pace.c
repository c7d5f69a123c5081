#include "pace.h"

#include <string.h>

/* Seconds. Samples are kept far enough apart that they cover the window at any rate of reports. */
static const double WINDOW = 0.05;
static const double SPACING = 0.008;

void pace_start(struct pace *pace, double value, nanoseconds now)
{
    *pace = (struct pace){.latest = {now, value}};
}

void pace_note(struct pace *pace, double value, nanoseconds now)
{
    if (value == pace->latest.value)
        return;
    if (pace->count == 0 || to_seconds(pace->latest.time - pace->earlier[0].time) >= SPACING) {
        memmove(pace->earlier + 1, pace->earlier, (PACE_SAMPLES - 1) * sizeof *pace->earlier);
        pace->earlier[0] = pace->latest;
        pace->count += pace->count < PACE_SAMPLES;
    }
    pace->latest = (struct pace_sample){now, value};
}

double pace_velocity(const struct pace *pace, nanoseconds now)
{
    if (pace->count == 0 || to_seconds(now - pace->latest.time) >= WINDOW)
        return 0;
    const struct pace_sample *from = pace->earlier;
    while (from + 1 < pace->earlier + pace->count &&
           to_seconds(pace->latest.time - from[1].time) <= WINDOW)
        from++;
    double seconds = to_seconds(pace->latest.time - from->time);
    if (seconds <= 0)
        return 0;
    return (pace->latest.value - from->value) / seconds;
}
