/*
 * A flick stick. A push to the rim turns the camera to face that way, and rolling the stick along
 * the rim turns it on by the same angle. Angles are in degrees, and positive to the right.
 */
#pragma once

#include <stdbool.h>

/* All zeros to start with. */
struct flick {
    bool is_at_rim;
    bool is_held_off; /* it does nothing until the stick has been away from the rim */
    double angle;     /* of the stick, while it is at the rim */
    double owed;      /* what is left of the turn */
    double speed;     /* at which that is paid, in degrees a second */
};

/* Returns this step's turn. A flick that begins now will take `seconds`, which may be 0. */
double flick_step(struct flick *flick, const double stick[2], double seconds, double dt);
