#include "flick.h"

#include <math.h>

/* How far out a stick flicks, and how far in it has to come to end that. */
static const double RIM = 0.9;
static const double INSIDE = 0.7;

static const double ROUNDING = 1e-9; /* degrees */

static double pay(struct flick *flick, double dt)
{
    double turn = flick->owed;
    if (fabs(turn) > flick->speed * dt + ROUNDING)
        turn = copysign(flick->speed * dt, turn);
    flick->owed -= turn;
    return turn;
}

double flick_step(struct flick *flick, const double stick[2], double seconds, double dt)
{
    double turn = pay(flick, dt);
    double length = hypot(stick[0], stick[1]);
    if (length < INSIDE) {
        flick->is_at_rim = false;
        flick->is_held_off = false;
    }
    if (flick->is_held_off || (!flick->is_at_rim && length < RIM))
        return turn;

    double angle = atan2(stick[0], stick[1]) * 180 / M_PI;
    if (flick->is_at_rim) {
        turn += remainder(angle - flick->angle, 360);
    } else if (seconds > 0) {
        flick->owed += angle;
        flick->speed = fabs(flick->owed) / seconds;
    } else {
        turn += angle;
    }
    flick->is_at_rim = true;
    flick->angle = angle;
    return turn;
}
