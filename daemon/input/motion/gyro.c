#include "gyro.h"

#include <string.h>

static const double DEGREES_PER_RADIAN = 180 / M_PI;
static const double GRAVITY = 9.80665;
static const double LEVELLING_SECONDS = 0.25; /* in which `up` follows the accelerometer */
static const double SMOOTHING_SECONDS = 0.06;
static const double NEGLIGIBLE_DEGREES = 0.001;
static const double ROUNDING = 1e-9; /* what is left of a rate that is all bias */

/* Halfway between flat and upright, for a pad without an accelerometer. Both then give yaw. */
static const struct triple ASSUMED_UP = {0, M_SQRT1_2, -M_SQRT1_2};

/* Returns the last reading in degrees a second, without the bias. */
static struct triple true_rate(const struct gyro *gyro)
{
    if (triple_is_zero(gyro->reading.rate))
        return gyro->reading.rate;
    struct triple rate =
        drift_remove(&gyro->drift, triple_times(gyro->reading.rate, DEGREES_PER_RADIAN));
    if (triple_length(rate) < ROUNDING)
        return (struct triple){0};
    return rate;
}

/*
 * The gyro moves `up` at once. The accelerometer corrects it slowly, and less while it is shaken.
 */
static void follow_up(struct gyro *gyro, double dt)
{
    if (triple_is_zero(gyro->up))
        return;
    struct triple acceleration = gyro->reading.acceleration;
    double trust = fmax(1 - 2 * fabs(triple_length(acceleration) / GRAVITY - 1), 0.1);
    struct triple error = triple_minus(triple_direction(acceleration), gyro->up);
    double share = 1 - exp(-dt * trust / LEVELLING_SECONDS);
    struct triple up = triple_plus(gyro->up, triple_times(error, share));
    struct triple turn = triple_times(true_rate(gyro), dt / DEGREES_PER_RADIAN);
    gyro->up = triple_direction(triple_plus(up, triple_cross(up, turn)));
}

/*
 * People turn about an axis that is only roughly the vertical. Within 45 degrees of it, all of the
 * pad's yaw and roll count, so that a sloppy turn is not a shorter one.
 */
static double player_yaw(struct triple rate, struct triple up)
{
    double about_vertical = rate.y * up.y + rate.z * up.z;
    return copysign(fmin(fabs(about_vertical) * M_SQRT2, hypot(rate.y, rate.z)), about_vertical);
}

/* It is about the level line below the pad's x axis, and fades as the pad comes onto its side. */
static double world_pitch(struct triple rate, struct triple up)
{
    struct triple level = triple_minus((struct triple){1, 0, 0}, triple_times(up, up.x));
    return triple_dot(rate, level) / fmax(triple_length(level), 0.25);
}

static void read_speed(const struct gyro *gyro, const struct player_settings *settings,
                       double out_speed[2])
{
    const char *space = settings->service[SETTING_GYRO_SPACE].text;
    struct triple rate = true_rate(gyro);
    double leftward = rate.y;
    out_speed[1] = rate.x;
    if (strcmp(space, "roll") == 0) {
        leftward = rate.z;
    } else if (strcmp(space, "yaw") != 0 && triple_is_zero(gyro->up)) {
        leftward = player_yaw(rate, ASSUMED_UP);
    } else if (strcmp(space, "player") == 0) {
        leftward = player_yaw(rate, gyro->up);
    } else if (strcmp(space, "world") == 0) {
        leftward = triple_dot(rate, gyro->up);
        out_speed[1] = world_pitch(rate, gyro->up);
    }
    out_speed[0] = 0 - leftward;
}

/* Returns how much of a movement is smoothed: all up to half of the limit, and none from it on. */
static double smoothed_share(const struct player_settings *settings, const double speed[2])
{
    double limit = settings->service[SETTING_GYRO_SMOOTHING].number;
    if (limit == 0)
        return 0;
    return fmin(fmax(2 - 2 * hypot(speed[0], speed[1]) / limit, 0), 1);
}

/* Smoothing only delays a turn. All that it holds back comes out later. */
static void pass_time(struct gyro *gyro, const struct player_settings *settings, double dt,
                      double out_degrees[2])
{
    double speed[2];
    read_speed(gyro, settings, speed);
    double share = smoothed_share(settings, speed);
    for (size_t axis = 0; axis < 2; axis++) {
        double before = gyro->held_back[axis];
        double settled = speed[axis] * share * SMOOTHING_SECONDS;
        double after = settled + (before - settled) * exp(-dt / SMOOTHING_SECONDS);
        if (fabs(after) < NEGLIGIBLE_DEGREES && fabs(settled) < NEGLIGIBLE_DEGREES)
            after = 0;
        gyro->held_back[axis] = after;
        out_degrees[axis] = speed[axis] * dt + before - after;
    }
    follow_up(gyro, dt);
    if (triple_is_zero(gyro->reading.rate))
        drift_interrupt(&gyro->drift);
    else
        drift_learn(&gyro->drift, triple_times(gyro->reading.rate, DEGREES_PER_RADIAN),
                    gyro->reading.acceleration, dt);
}

struct turning gyro_step(struct gyro *gyro, const struct player_settings *settings,
                         struct motion_reading reading, double dt)
{
    struct turning turning = {0};
    if (dt > 0)
        pass_time(gyro, settings, dt, turning.degrees);
    /* Where there is no movement to go on from, the accelerometer is all that is known. */
    if (triple_is_zero(gyro->reading.rate) || triple_is_zero(gyro->up))
        gyro->up = triple_direction(reading.acceleration);
    gyro->reading = reading;

    read_speed(gyro, settings, turning.speed);
    double direct_share = 1 - smoothed_share(settings, turning.speed);
    for (size_t axis = 0; axis < 2; axis++) {
        turning.speed[axis] *= direct_share;
        turning.speed[axis] += gyro->held_back[axis] / SMOOTHING_SECONDS;
    }
    return turning;
}

void gyro_interrupt(struct gyro *gyro)
{
    drift_interrupt(&gyro->drift);
    *gyro = (struct gyro){.drift = gyro->drift};
}

bool gyro_is_moving(const struct gyro *gyro)
{
    return !triple_is_zero(gyro->reading.rate) || gyro->held_back[0] != 0 ||
           gyro->held_back[1] != 0;
}
