#include "drift.h"

static const double BLOCK_SECONDS = 0.5;
static const double ROUNDING = 1e-6; /* of a sum of seconds */

/* What a pad on a table stays within. A sensor's own noise is about half of the tremor. */
static const double JOLT = 2.5;        /* from a block's first rate */
static const double TREMOR = 0.7;      /* the standard deviation in a block, over all axes */
static const double WANDER = 0.25;     /* of a block's mean from the stretch's */
static const double TILT = M_PI / 900; /* a fifth of a degree, likewise */

/* How far a bias can be from what was expected, and the stillness that it then takes. */
static const double FIRST_SURPRISE = 1.5; /* before anything has been learnt */
static const double LATER_SURPRISE = 0.5;
static const double USUAL_SECONDS = 1;
static const double LARGE_BIAS = 3;
static const double LARGE_SECONDS = 5;
static const double LARGEST_BIAS = 10;
static const double LARGEST_SECONDS = 20;

static struct triple mean_rate(const struct reading_sums *sums)
{
    return triple_times(sums->rate, 1 / sums->seconds);
}

static void add_sums(struct reading_sums *sums, struct reading_sums more)
{
    sums->seconds += more.seconds;
    sums->rate = triple_plus(sums->rate, more.rate);
    sums->acceleration = triple_plus(sums->acceleration, more.acceleration);
}

static void end_stretch(struct drift *drift)
{
    drift->stretch = (struct reading_sums){0};
    drift->has_noise = false;
}

static void clear_block(struct drift *drift)
{
    drift->block = (struct reading_sums){0};
    drift->squares = 0;
}

void drift_interrupt(struct drift *drift)
{
    clear_block(drift);
    end_stretch(drift);
}

static bool is_back_at_former_bias(const struct drift *drift, struct triple rate)
{
    return drift->has_former_bias && triple_distance(rate, drift->former_bias) <= LATER_SURPRISE &&
           triple_distance(rate, drift->bias) > LATER_SURPRISE;
}

static bool is_expected(const struct drift *drift, struct triple rate)
{
    if (!drift->is_learnt)
        return triple_length(rate) <= FIRST_SURPRISE;
    return triple_distance(rate, drift->bias) <= LATER_SURPRISE;
}

static double seconds_to_believe(const struct drift *drift, struct triple rate)
{
    if (is_expected(drift, rate) || is_back_at_former_bias(drift, rate))
        return USUAL_SECONDS;
    if (triple_length(rate) <= LARGE_BIAS)
        return LARGE_SECONDS;
    if (triple_length(rate) <= LARGEST_BIAS && drift->has_noise)
        return LARGEST_SECONDS;
    return INFINITY;
}

static void believe(struct drift *drift, struct triple rate)
{
    if (is_back_at_former_bias(drift, rate)) {
        drift->has_former_bias = false;
    } else if (!is_expected(drift, rate)) {
        drift->former_bias = drift->bias;
        drift->has_former_bias = true;
    }
    drift->bias = rate;
    drift->is_learnt = true;
}

static bool block_trembles(const struct drift *drift)
{
    double offset = triple_distance(mean_rate(&drift->block), drift->first_rate);
    return drift->squares / drift->block.seconds - offset * offset > TREMOR * TREMOR;
}

static bool sums_agree(const struct reading_sums *a, const struct reading_sums *b)
{
    double tilt =
        triple_distance(triple_direction(a->acceleration), triple_direction(b->acceleration));
    return tilt <= TILT && triple_distance(mean_rate(a), mean_rate(b)) <= WANDER;
}

static void judge_block(struct drift *drift)
{
    if (block_trembles(drift)) {
        drift_interrupt(drift);
        return;
    }
    if (drift->stretch.seconds > 0 && !sums_agree(&drift->stretch, &drift->block))
        end_stretch(drift);
    add_sums(&drift->stretch, drift->block);
    drift->has_noise |= drift->squares > 0;
    clear_block(drift);

    struct triple rate = mean_rate(&drift->stretch);
    if (drift->stretch.seconds + ROUNDING >= seconds_to_believe(drift, rate))
        believe(drift, rate);
}

void drift_learn(struct drift *drift, struct triple rate, struct triple acceleration,
                 double seconds)
{
    if (drift->block.seconds > 0 && triple_distance(rate, drift->first_rate) > JOLT)
        drift_interrupt(drift);
    if (drift->block.seconds == 0)
        drift->first_rate = rate;
    double distance = triple_distance(rate, drift->first_rate);
    drift->squares += distance * distance * seconds;
    add_sums(&drift->block, (struct reading_sums){seconds, triple_times(rate, seconds),
                                                  triple_times(acceleration, seconds)});
    if (drift->block.seconds + ROUNDING >= BLOCK_SECONDS)
        judge_block(drift);
}

/* If a surprising bias was a turn after all, the view must not move back when that turn ends. */
struct triple drift_remove(const struct drift *drift, struct triple rate)
{
    if (is_back_at_former_bias(drift, rate))
        return triple_minus(rate, drift->former_bias);
    return triple_minus(rate, drift->bias);
}
