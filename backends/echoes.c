#include "echoes.h"

#include <linux/input-event-codes.h>
#include <math.h>
#include <time.h>

/* How long the way through the compositor may take. A key that loops does more harm. */
static const double KEY_SECONDS = 0.5;
static const double MOTION_SECONDS = 0.1;

/* Until when each may come back. There is one virtual keyboard and mouse for the whole daemon. */
static double key_ends[KEY_CNT];
static double motion_ends[ECHO_MOTION_COUNT];

static double seconds_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void echoes_note_key(unsigned code, bool is_down)
{
    if (code >= KEY_CNT)
        return;
    key_ends[code] = INFINITY;
    if (!is_down)
        key_ends[code] = seconds_now() + KEY_SECONDS;
}

bool echoes_have_key(unsigned code)
{
    return code < KEY_CNT && seconds_now() < key_ends[code];
}

void echoes_note_motion(enum echo_motion motion)
{
    motion_ends[motion] = seconds_now() + MOTION_SECONDS;
}

bool echoes_have_motion(enum echo_motion motion)
{
    return seconds_now() < motion_ends[motion];
}
