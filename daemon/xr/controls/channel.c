#include "channel.h"

#include <assert.h>

/* In steps. A trembling hand does not flip a switch back and forth at half way. */
static const double HYSTERESIS = 0.04;
static const double ROUNDING = 1e-9;

/* For this many seconds, a spring leaves a value at a target that nobody holds. */
static const double LINGER = 1;
static const double LONGEST_TRAVEL = 1e9;

static const int CONTINUOUS_NOTCHES = 20;

static double within_range(const struct response *response, double value)
{
    return fmin(fmax(value, response->min), response->max);
}

static double in_steps(const struct response *response, double value)
{
    return (value - response->min) / (response->max - response->min) * response->steps;
}

double channel_step_value(const struct channel *channel, int step)
{
    const struct response *response = &channel->response;
    if (step == 0)
        return response->min;
    if (step == response->steps)
        return response->max;
    return (response->min * (response->steps - step) + response->max * step) / response->steps;
}

/* Returns the nearest value at which the channel can rest. A tie goes to the lower one. */
static double nearest_position(const struct channel *channel, double value)
{
    const struct response *response = &channel->response;
    value = within_range(response, value);
    if (response->steps == 0)
        return value;
    return channel_step_value(channel, (int)ceil(in_steps(response, value) - 0.5 - ROUNDING));
}

/* Like nearest_position(), but with hysteresis, for a value that comes from somebody's hand. */
static double steady_position(const struct channel *channel, double value)
{
    const struct response *response = &channel->response;
    double present = nearest_position(channel, channel->travel.target);
    double away = fabs(in_steps(response, value) - in_steps(response, present));
    if (response->steps > 0 && away < 0.5 + HYSTERESIS)
        return present;
    return nearest_position(channel, value);
}

double channel_fraction(const struct channel *channel, const struct response *response)
{
    return (within_range(response, channel->state.position) - response->min) /
           (response->max - response->min);
}

bool channel_has_steps(const struct channel *channel)
{
    return channel->steps[0] != NO_STEP || channel->steps[1] != NO_STEP;
}

void channel_forget_steps(struct channel *channel)
{
    channel->steps[0] = channel->steps[1] = NO_STEP;
}

static void note_step(struct channel *channel, double from, double to)
{
    double sign = to > from ? 1 : -1;
    double before = floor(sign * in_steps(&channel->response, from) + ROUNDING);
    double after = floor(sign * in_steps(&channel->response, to) + ROUNDING);
    if (after > before)
        channel->steps[1] = (int)(sign * after);
}

static void start_travel(struct channel *channel, double target, double speed, nanoseconds now)
{
    const struct response *response = &channel->response;
    channel->travel = (struct travel){
        .start = channel->state,
        .target = target,
        .speed = speed,
        .acceleration = response->acceleration,
        .low = response->min,
        .high = response->max,
    };
    channel->travel_start = now;
    channel->return_time = NEVER;
    channel->moving = channel->state.position != target || channel->state.velocity != 0;
}

static void travel_to(struct channel *channel, nanoseconds time)
{
    double from = channel->state.position;
    double seconds = to_seconds(time - channel->travel_start);
    bool under_way = travel_at(&channel->travel, seconds, &channel->state);
    channel->moving = under_way || channel->return_time != NEVER;
    note_step(channel, from, channel->state.position);
}

void channel_catch_up(struct channel *channel, nanoseconds now)
{
    if (now < channel->time)
        return;
    channel->time = now;
    if (channel->return_time <= now) {
        travel_to(channel, channel->return_time);
        channel->request = (struct request){REQUEST_LET_GO, 0};
        start_travel(channel, within_range(&channel->response, 0), channel->response.centering,
                     channel->return_time);
    }
    if (channel->moving)
        travel_to(channel, now);
}

static void head_for(struct channel *channel, double target, double speed, nanoseconds now)
{
    channel_catch_up(channel, now);
    channel->return_time = NEVER;
    if (target == channel->travel.target && speed == channel->travel.speed &&
        channel->response.acceleration == channel->travel.acceleration)
        return;
    if (channel->steps[1] != NO_STEP)
        channel->steps[0] = channel->steps[1];
    channel->steps[1] = NO_STEP;
    start_travel(channel, target, speed, now);
}

void channel_place(struct channel *channel, double value, nanoseconds now)
{
    channel->state = (struct travel_state){within_range(&channel->response, value), 0};
    channel->hand_target = channel->state.position;
    channel->request = (struct request){REQUEST_LET_GO, 0};
    channel_forget_steps(channel);
    start_travel(channel, nearest_position(channel, value), channel->response.velocity, now);
}

void channel_start(struct channel *channel, const struct response *response)
{
    channel->response = *response;
    channel_place(channel, nearest_position(channel, 0), 0);
}

bool channel_heads_for_start(const struct channel *channel)
{
    return channel->travel.target == nearest_position(channel, 0);
}

static nanoseconds arrival_time(const struct channel *channel)
{
    double duration = fmin(travel_duration(&channel->travel), LONGEST_TRAVEL);
    return channel->travel_start + from_seconds(duration);
}

static void grant(struct channel *channel, struct request request, nanoseconds now)
{
    const struct response *response = &channel->response;
    if (request.kind != REQUEST_LET_GO)
        head_for(channel, nearest_position(channel, request.target), response->velocity, now);
    else if (response->centering > 0)
        head_for(channel, within_range(response, 0), response->centering, now);
    if (request.kind != REQUEST_GO_TO || response->centering == 0)
        return;
    nanoseconds arrival = arrival_time(channel);
    if (arrival < now)
        arrival = now;
    channel->return_time = arrival + from_seconds(LINGER);
    channel->moving = true;
}

void channel_adapt(struct channel *channel, const struct response *response, nanoseconds now)
{
    channel_catch_up(channel, now);
    bool is_disturbed = !channel_heads_for_start(channel) || channel->moving;
    channel->response = *response;
    channel->state.position = within_range(response, channel->state.position);
    channel_forget_steps(channel);
    start_travel(channel, nearest_position(channel, channel->travel.target), response->velocity,
                 now);
    if (channel->grips == 0 && response->centering > 0 && is_disturbed)
        grant(channel, channel->request, now);
}

void channel_ask(struct channel *channel, struct request request, nanoseconds now)
{
    channel_catch_up(channel, now);
    channel->request = request;
    channel->request_waits = channel->grips > 0;
    if (channel->request_waits)
        return;
    channel->holders = (struct hand_set){0};
    grant(channel, request, now);
}

struct request channel_press(const struct channel *channel)
{
    const struct response *response = &channel->response;
    double target = channel->travel.target;
    if (response->centering > 0)
        return (struct request){REQUEST_HOLD_AT, response->max};
    if (response->steps > 0 && !response->is_button) {
        int next = ((int)lround(in_steps(response, target)) + 1) % (response->steps + 1);
        return (struct request){REQUEST_GO_TO, channel_step_value(channel, next)};
    }
    double off = nearest_position(channel, 0);
    if (off == response->max)
        off = response->min;
    if (target == response->max)
        return (struct request){REQUEST_GO_TO, off};
    return (struct request){REQUEST_GO_TO, response->max};
}

struct request channel_tilt(const struct channel *channel, double axis)
{
    const struct response *response = &channel->response;
    bool sprung = response->centering > 0;
    double centre = within_range(response, 0);
    if (sprung && axis == 0)
        return (struct request){REQUEST_LET_GO, 0};
    double span = centre - response->min;
    if (axis > 0)
        span = response->max - centre;
    double target = steady_position(channel, centre + axis * span);
    if (sprung)
        return (struct request){REQUEST_HOLD_AT, target};
    return (struct request){REQUEST_GO_TO, target};
}

/* Fractions of a notch must add up, so this counts from the last request if that still applies. */
struct request channel_notch(const struct channel *channel, double notches)
{
    const struct response *response = &channel->response;
    int notch_count = response->steps;
    if (notch_count == 0)
        notch_count = CONTINUOUS_NOTCHES;
    double notch = (response->max - response->min) / notch_count;
    double from = channel->travel.target;
    if (channel->request.kind == REQUEST_GO_TO &&
        nearest_position(channel, channel->request.target) == channel->travel.target)
        from = channel->request.target;
    return (struct request){REQUEST_GO_TO, within_range(response, from + notches * notch)};
}

void channel_grip(struct channel *channel, nanoseconds now)
{
    if (channel->grips++ > 0)
        return;
    channel_catch_up(channel, now);
    channel->return_time = NEVER;
    channel->hand_target = channel->state.position;
    pace_start(&channel->pace, channel->hand_target, now);
    channel->holders = (struct hand_set){0};
}

void channel_grip_press(struct channel *channel, nanoseconds now)
{
    channel->request_waits = false;
    channel->hand_target = channel_press(channel).target;
    head_for(channel, channel->hand_target, channel->response.velocity, now);
}

void channel_push(struct channel *channel, double change, nanoseconds now)
{
    assert(channel->grips > 0);
    channel->hand_target += change / channel->grips;
    pace_note(&channel->pace, within_range(&channel->response, channel->hand_target), now);
    double target = steady_position(channel, channel->hand_target);
    if (target != channel->travel.target)
        channel->request_waits = false;
    head_for(channel, target, channel->response.velocity, now);
}

void channel_slip(struct channel *channel)
{
    channel->hand_target = within_range(&channel->response, channel->hand_target);
}

/* Lets it go on at the hands' speed until friction or an end stops it. False if it has no speed. */
static bool coast(struct channel *channel, nanoseconds now)
{
    const struct response *response = &channel->response;
    double velocity = pace_velocity(&channel->pace, now);
    double speed = fmin(fabs(velocity), response->velocity);
    if (response->friction == 0 || speed == 0)
        return false;
    double distance = copysign(speed * speed / (2 * response->friction), velocity);
    channel_catch_up(channel, now);
    channel->state.velocity = copysign(speed, velocity);
    start_travel(channel, nearest_position(channel, channel->pace.latest.value + distance), speed,
                 now);
    channel->travel.acceleration = response->friction;
    if (response->centering > 0)
        channel->return_time = arrival_time(channel);
    return true;
}

void channel_release(struct channel *channel, nanoseconds now)
{
    assert(channel->grips > 0);
    if (--channel->grips > 0)
        return;
    if (!channel->request_waits && channel->request.kind != REQUEST_HOLD_AT)
        channel->request = (struct request){REQUEST_LET_GO, 0};
    if (!channel->request_waits && channel->request.kind == REQUEST_LET_GO && coast(channel, now))
        return;
    if (channel->request_waits || channel->response.centering > 0)
        channel_ask(channel, channel->request, now);
}
