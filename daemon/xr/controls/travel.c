#include "travel.h"

#include <math.h>

struct trip {
    struct travel_state state;
    double seconds; /* that are left */
    double spent;
};

/* Returns whether there was time for all of it. */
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

/* An end stops it dead. */
static bool brake(const struct travel *travel, struct trip *trip)
{
    double speed = fabs(trip->state.velocity);
    double room = trip->state.velocity > 0 ? travel->high - trip->state.position
                                           : trip->state.position - travel->low;
    double at_end = sqrt(fmax(speed * speed - 2 * travel->acceleration * room, 0));
    if (!run(trip, copysign(travel->acceleration, -trip->state.velocity),
             (speed - at_end) / travel->acceleration))
        return false;
    trip->state.velocity = 0;
    return true;
}

static bool approach(const struct travel *travel, struct trip *trip)
{
    double way = travel->target - trip->state.position;
    double acceleration = travel->acceleration;
    double speed = fabs(trip->state.velocity);
    double peak = fmin(travel->speed, sqrt(acceleration * fabs(way) + speed * speed / 2));
    double ramps = (fabs(peak * peak - speed * speed) + peak * peak) / (2 * acceleration);
    double forward = copysign(acceleration, way);
    return peak == 0 ||
           (run(trip, peak > speed ? forward : -forward, fabs(peak - speed) / acceleration) &&
            run(trip, 0, fmax(fabs(way) - ramps, 0) / peak) &&
            run(trip, -forward, peak / acceleration));
}

static bool arrives(const struct travel *travel, struct trip *trip)
{
    double way = travel->target - trip->state.position;
    double velocity = trip->state.velocity;
    bool must_turn_back =
        velocity * way < 0 || velocity * velocity > 2 * travel->acceleration * fabs(way);
    return (!must_turn_back || brake(travel, trip)) && approach(travel, trip);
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
    *out_state = arrived ? (struct travel_state){travel->target, 0} : trip.state;
    out_state->position = fmin(fmax(out_state->position, travel->low), travel->high);
    return !arrived;
}
