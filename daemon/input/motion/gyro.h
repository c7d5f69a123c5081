/*
 * Works out how a pad's turning should turn a camera, from its gyro and its accelerometer. It takes
 * off the bias, keeps track of which way is up, and smooths slow movements. Its results are in
 * degrees, right and up, before any sensitivity or inversion.
 */
#pragma once

#include "drift.h"
#include "player_settings.h"

/* Both are zeros where the pad has no such sensor, or is not heard. */
struct motion_reading {
    struct triple rate;         /* in radians a second, anticlockwise about each axis */
    struct triple acceleration; /* in m/s²; it points up while the pad is at rest */
};

/* All zeros to start with. */
struct gyro {
    struct drift drift;
    struct motion_reading reading; /* the last */
    struct triple up;              /* zeros while it is not known */
    double held_back[2];           /* the degrees that smoothing has yet to pass on */
};

struct turning {
    double degrees[2]; /* since the last step */
    double speed[2];   /* in degrees a second, from now on */
};

/* The `dt` seconds that have passed belong to the last reading, and not to the new one. */
struct turning gyro_step(struct gyro *gyro, const struct player_settings *settings,
                         struct motion_reading reading, double dt);

/* Returns the setting that inverts the first or the second axis. */
static inline enum service_setting gyro_inversion(size_t axis)
{
    if (axis == 0)
        return SETTING_GYRO_INVERT_X;
    return SETTING_GYRO_INVERT_Y;
}

/* Ends all movement. What has been learnt of the bias stays. */
void gyro_interrupt(struct gyro *gyro);

/* True if a later step can give a turn without a new reading. */
bool gyro_is_moving(const struct gyro *gyro);
