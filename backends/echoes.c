#include "echoes.h"

#include <math.h>
#include <stddef.h>
#include <time.h>

enum {
    MAX_PRESSES = 128 /* that are on their way at one time */
};

/* How long the way through the compositor may take. A key that loops does more harm. */
static const double KEY_SECONDS = 0.5;
static const double MOTION_SECONDS = 0.1;

/* There is one virtual keyboard and mouse for the whole daemon. */
static struct press {
    unsigned code;
    double end;         /* until when it may come back */
} presses[MAX_PRESSES]; /* a ring */
static size_t oldest_press;
static double motion_ends[ECHO_MOTION_COUNT];

static double seconds_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void echoes_note_key(unsigned code, bool is_down)
{
    if (is_down) {
        presses[oldest_press] = (struct press){.code = code, .end = INFINITY};
        oldest_press = (oldest_press + 1) % MAX_PRESSES;
        return;
    }
    for (struct press *press = presses; press < presses + MAX_PRESSES; press++) {
        if (press->code == code && press->end == INFINITY)
            press->end = seconds_now() + KEY_SECONDS;
    }
}

bool echoes_take_press(unsigned code)
{
    double now = seconds_now();
    for (size_t i = 0; i < MAX_PRESSES; i++) {
        struct press *press = &presses[(oldest_press + i) % MAX_PRESSES];
        if (press->code == code && now < press->end) {
            press->end = 0;
            return true;
        }
    }
    return false;
}

void echoes_note_motion(enum echo_motion motion)
{
    motion_ends[motion] = seconds_now() + MOTION_SECONDS;
}

bool echoes_have_motion(enum echo_motion motion)
{
    return seconds_now() < motion_ends[motion];
}
