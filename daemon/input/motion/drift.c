#include "drift.h"

static const double BLOCK_SECONDS = 0.5;
static const double ROUNDING = 1e-6; /* of a sum of seconds */

/*
 * A block's tremor is the standard deviation of its rate, over all axes. The rate is smoothed
 * first, which takes off most of a sensor's noise and little of a hand's shaking.
 */
static const double SMOOTHING_SECONDS = 0.01;
static const double LEAST_NOISE = 0.001; /* no real sensor has less tremor */
static const double TABLE_TREMOR = 0.25; /* few have more */
static const double HAND_TREMOR = 0.7;   /* none has more */
static const double TREMOR_RATIO = 2;    /* by which two tremors clearly differ */

/* What a pad on a table stays within. */
static const double JOLT = 2.5;        /* from a block's first rate */
static const double WANDER = 0.25;     /* of a block's mean from the stretch's */
static const double TILT = M_PI / 900; /* a fifth of a degree, likewise */

/* How far a bias can be from where it was last seen: at once, and more with each second. */
static const double SAME_BIAS = 0.3;
static const double WARMING = 0.002;

/* How large a bias can be, and the stillness that it then takes. */
static const double USUAL_BIAS = 1.5;
static const double USUAL_SECONDS = 1;
static const double LARGE_BIAS = 3;
static const double LARGE_SECONDS = 5;
static const double LARGEST_BIAS = 10;
static const double DOUBTFUL_SECONDS = 20;

/* A surprising bias may have been a turn. These say when that turn is taken to have ended. */
static const double RETURN_MARGIN = 0.5;
static const double RETURN_SECONDS = 2;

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

static void clear_block(struct drift *drift)
{
    drift->block = (struct reading_sums){0};
    drift->offset = (struct triple){0};
    drift->offset_sum = (struct triple){0};
    drift->square_sum = 0;
}

void drift_interrupt(struct drift *drift)
{
    clear_block(drift);
    drift->stretch = (struct reading_sums){0};
}

static bool has_noise(const struct drift *drift)
{
    return drift->tremor >= LEAST_NOISE;
}

static bool is_of_hand(const struct drift *drift, double tremor)
{
    if (tremor > HAND_TREMOR)
        return true;
    return drift->resting_tremor > 0 && tremor > drift->resting_tremor * TREMOR_RATIO;
}

/* True if there is no bias yet, or if it turns out to have been learnt in a hand. */
static bool starts_afresh(const struct drift *drift)
{
    if (!drift->is_learnt)
        return true;
    return has_noise(drift) && drift->tremor < drift->resting_tremor / TREMOR_RATIO;
}

static bool is_back_at_former_bias(const struct drift *drift, struct triple rate)
{
    return drift->has_former_bias && triple_distance(rate, drift->former_bias) <= RETURN_MARGIN &&
           triple_distance(rate, drift->bias) > RETURN_MARGIN;
}

static bool is_expected(const struct drift *drift, struct triple rate)
{
    if (starts_afresh(drift))
        return drift->tremor <= TABLE_TREMOR && triple_length(rate) <= USUAL_BIAS;
    double reach = fmin(SAME_BIAS + WARMING * drift->age, USUAL_BIAS);
    return triple_distance(rate, drift->bias) <= reach;
}

static double seconds_to_believe(const struct drift *drift, struct triple rate)
{
    if (is_expected(drift, rate) || is_back_at_former_bias(drift, rate))
        return USUAL_SECONDS;
    if (!has_noise(drift) || triple_length(rate) > LARGEST_BIAS)
        return INFINITY;
    if (starts_afresh(drift) && drift->tremor <= TABLE_TREMOR && triple_length(rate) <= LARGE_BIAS)
        return LARGE_SECONDS;
    return DOUBTFUL_SECONDS;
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
    drift->age = 0;
    if (has_noise(drift))
        drift->resting_tremor = drift->tremor;
}

static double tremor_of_block(const struct drift *drift)
{
    double mean = triple_length(drift->offset_sum) / drift->block.seconds;
    double variance = drift->square_sum / drift->block.seconds - mean * mean;
    return sqrt(fmax(variance, 0));
}

static bool continues_stretch(const struct drift *drift)
{
    const struct reading_sums *stretch = &drift->stretch;
    const struct reading_sums *block = &drift->block;
    if (stretch->seconds == 0)
        return false;
    double tilt = triple_distance(triple_direction(stretch->acceleration),
                                  triple_direction(block->acceleration));
    return tilt <= TILT && triple_distance(mean_rate(stretch), mean_rate(block)) <= WANDER;
}

static void judge_block(struct drift *drift)
{
    double tremor = tremor_of_block(drift);
    if (is_of_hand(drift, tremor)) {
        drift_interrupt(drift);
        return;
    }
    if (continues_stretch(drift)) {
        add_sums(&drift->stretch, drift->block);
        drift->tremor = fmin(drift->tremor, tremor);
    } else {
        drift->stretch = drift->block;
        drift->tremor = tremor;
    }
    clear_block(drift);

    struct triple rate = mean_rate(&drift->stretch);
    if (drift->stretch.seconds + ROUNDING >= seconds_to_believe(drift, rate))
        believe(drift, rate);
}

static void add_to_tremor(struct drift *drift, struct triple rate, double seconds)
{
    struct triple lag = triple_minus(triple_minus(rate, drift->first_rate), drift->offset);
    double share = 1 - exp(-seconds / SMOOTHING_SECONDS);
    drift->offset = triple_plus(drift->offset, triple_times(lag, share));
    drift->offset_sum = triple_plus(drift->offset_sum, triple_times(drift->offset, seconds));
    drift->square_sum += triple_dot(drift->offset, drift->offset) * seconds;
}

void drift_learn(struct drift *drift, struct triple rate, struct triple acceleration,
                 double seconds)
{
    drift->age += seconds;
    if (drift->age > RETURN_SECONDS)
        drift->has_former_bias = false;
    if (drift->block.seconds > 0 && triple_distance(rate, drift->first_rate) > JOLT)
        drift_interrupt(drift);
    if (drift->block.seconds == 0)
        drift->first_rate = rate;
    add_to_tremor(drift, rate, seconds);
    add_sums(&drift->block, (struct reading_sums){seconds, triple_times(rate, seconds),
                                                  triple_times(acceleration, seconds)});
    if (drift->block.seconds + ROUNDING >= BLOCK_SECONDS)
        judge_block(drift);
}

/* Nobody watches the pad between two games, so it may have warmed up for any length of time. */
void drift_keep(const struct drift *drift, struct drift *kept)
{
    bool is_just_learnt = drift->is_learnt && drift->age == 0;
    if (!is_just_learnt)
        return;
    *kept = (struct drift){
        .bias = drift->bias,
        .is_learnt = true,
        .age = INFINITY,
        .resting_tremor = drift->resting_tremor,
    };
}

void drift_recall(struct drift *drift, const struct drift *kept)
{
    if (!drift->is_learnt && kept->is_learnt)
        *drift = *kept;
}

/* If a surprising bias was a turn after all, the view must not move back when that turn ends. */
struct triple drift_remove(const struct drift *drift, struct triple rate)
{
    if (is_back_at_former_bias(drift, rate))
        return triple_minus(rate, drift->former_bias);
    return triple_minus(rate, drift->bias);
}
