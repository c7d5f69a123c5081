#include "travel.h"

#include <assert.h>
#include <math.h>

struct trip {
    struct travel_state state;
    double seconds; /* that are left to spend */
    double spent;
};

/* Runs one phase at a steady acceleration. Like those below, it returns false if time runs out. */
static bool run(struct trip *trip, double acceleration, double duration)
{
    bool whole = duration <= trip->seconds;
    double time = whole ? duration : trip->seconds;
    trip->state.position += (trip->state.velocity + acceleration * time / 2) * time;
    trip->state.velocity += acceleration * time;
    trip->seconds -= time;
    trip->spent += time;
    return whole;
}

/* Slows to a stop. Reaching an end of the range stops it at once. */
static bool brake(const struct travel *travel, struct trip *trip)
{
    double speed = fabs(trip->state.velocity);
    double room = trip->state.position - travel->low;
    if (trip->state.velocity > 0)
        room = travel->high - trip->state.position;
    double at_end = sqrt(fmax(speed * speed - 2 * travel->acceleration * room, 0));
    if (!run(trip, copysign(travel->acceleration, -trip->state.velocity),
             (speed - at_end) / travel->acceleration))
        return false;
    trip->state.velocity = 0;
    return true;
}

/* Changes to the peak speed, cruises, and slows down to stop at the target. */
static bool approach(const struct travel *travel, struct trip *trip)
{
    double way = travel->target - trip->state.position;
    double acceleration = travel->acceleration;
    double speed = fabs(trip->state.velocity);
    double peak = fmin(travel->speed, sqrt(acceleration * fabs(way) + speed * speed / 2));
    double ramps = (fabs(peak * peak - speed * speed) + peak * peak) / (2 * acceleration);
    double forward = copysign(acceleration, way);
    if (peak == 0)
        return true;
    double toward_peak = peak > speed ? forward : -forward;
    if (!run(trip, toward_peak, fabs(peak - speed) / acceleration))
        return false;
    if (!run(trip, 0, fmax(fabs(way) - ramps, 0) / peak))
        return false;
    return run(trip, -forward, peak / acceleration);
}

static bool arrives(const struct travel *travel, struct trip *trip)
{
    assert(travel->speed > 0 && travel->acceleration > 0);
    double way = travel->target - trip->state.position;
    double velocity = trip->state.velocity;
    bool must_turn_back =
        velocity * way < 0 || velocity * velocity > 2 * travel->acceleration * fabs(way);
    if (must_turn_back && !brake(travel, trip))
        return false;
    return approach(travel, trip);
}

double travel_duration(const struct travel *travel)
{
    struct trip trip = {travel->start, INFINITY, 0};
    arrives(travel, &trip);
    return trip.spent;
}

bool travel_at(const struct travel *travel, double seconds, struct travel_state *out_state)
{
    struct trip trip = {travel->start, seconds, 0};
    bool arrived = arrives(travel, &trip);
    *out_state = trip.state;
    if (arrived)
        *out_state = (struct travel_state){travel->target, 0};
    out_state->position = fmin(fmax(out_state->position, travel->low), travel->high);
    return !arrived;
}
