#include "effect_mix.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

static const double MILLISECOND = 0.001;
static const double RAMP_STEP = 0.016;

/* Returns the seconds since its current repeat began, with the delay; NAN once it is over. */
static double age_of(const struct effect *effect, double now)
{
    const struct ff_replay *replay = &effect->shape.replay;
    double period = INFINITY;
    if (replay->length)
        period = (replay->delay + replay->length) * MILLISECOND;
    double age = now - effect->start;
    if (effect->repeats > 0 && age < period * effect->repeats)
        return fmod(age, period);
    return NAN;
}

void effect_mix_upload(struct effect_mix *mix, const struct ff_effect *shape, double now)
{
    if (shape->id < 0 || shape->id >= MAX_EFFECTS)
        return;
    struct effect *effect = &mix->slots[shape->id];
    if (isnan(age_of(effect, now)))
        effect->repeats = 0;
    effect->shape = *shape;
    effect->start = now;
}

void effect_mix_control(struct effect_mix *mix, const struct input_event *event, double now)
{
    if (event->code == FF_GAIN) {
        mix->damping = 1 - fmin(fmax(event->value, 0) / UINT16_MAX, 1);
    } else if (event->code < MAX_EFFECTS) {
        mix->slots[event->code].start = now;
        mix->slots[event->code].repeats = event->value;
    }
}

static double blend(double from, double to, double share)
{
    return from + (to - from) * fmin(share, 1);
}

/* Motors cannot follow a wave, so both take its magnitude. */
static struct levels play_wave(const struct ff_periodic_effect *wave, double played, double left)
{
    double attack = wave->envelope.attack_length * MILLISECOND;
    double fade = wave->envelope.fade_length * MILLISECOND;
    double level = abs(wave->magnitude);
    if (played < attack)
        level = blend(wave->envelope.attack_level, level, played / attack);
    else if (left < fade)
        level = blend(wave->envelope.fade_level, level, left / fade);
    double steady = left - fade; /* seconds until the level next changes */
    if (played < attack || left <= fade)
        steady = fmin(RAMP_STEP, left);
    return (struct levels){level / INT16_MAX, level / INT16_MAX, steady};
}

/* Its `until` counts from now. */
static struct levels play(const struct effect *effect, double now)
{
    const struct ff_effect *shape = &effect->shape;
    double played = age_of(effect, now) - shape->replay.delay * MILLISECOND;
    if (isnan(played))
        return (struct levels){.until = INFINITY};
    if (played < 0)
        return (struct levels){.until = -played};
    double left = INFINITY;
    if (shape->replay.length)
        left = shape->replay.length * MILLISECOND - played;
    if (shape->type == FF_PERIODIC)
        return play_wave(&shape->u.periodic, played, left);
    return (struct levels){(double)shape->u.rumble.strong_magnitude / UINT16_MAX,
                           (double)shape->u.rumble.weak_magnitude / UINT16_MAX, left};
}

struct levels effect_mix_levels(const struct effect_mix *mix, double now)
{
    struct levels sum = {.until = INFINITY};
    for (size_t i = 0; i < MAX_EFFECTS; i++) {
        struct levels levels = play(&mix->slots[i], now);
        sum.heavy = fmin(sum.heavy + levels.heavy * (1 - mix->damping), 1);
        sum.light = fmin(sum.light + levels.light * (1 - mix->damping), 1);
        sum.until = fmin(sum.until, now + levels.until);
    }
    return sum;
}
