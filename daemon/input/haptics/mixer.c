#include "mixer.h"

#include <assert.h>

#include "alloc.h"

enum {
    MAX_VOICES = 256
};

static const nanoseconds RAMP_STEP = 8 * MILLISECOND;

/* Below the first, a pad uses its heavy motor alone, and above the second its light one. */
static const double LOW_HERTZ = 80;
static const double HIGH_HERTZ = 320;

struct voice {
    int64_t id;
    enum haptic_target target;
    double amplitude;
    double frequency;
    nanoseconds start;
    nanoseconds end;
    nanoseconds attack;
    nanoseconds fade;
};

void motor_levels_add(struct motor_levels *sum, const struct motor_levels *more)
{
    for (enum motor_output output = 0; output < OUTPUT_COUNT; output++) {
        double *kept = sum->outputs[output];
        const double *added = more->outputs[output];
        if (output < OUTPUT_LEFT_HAPTIC)
            kept[1] = fmin(kept[1] + added[1], 1);
        else if (added[0] > kept[0])
            kept[1] = added[1];
        kept[0] = fmin(kept[0] + added[0], 1);
    }
}

void mixer_init(struct mixer *mixer)
{
    *mixer = (struct mixer){.strength = 1, .due = NEVER};
}

void mixer_finish(struct mixer *mixer)
{
    free(mixer->voices);
}

void mixer_play(struct mixer *mixer, const struct effect *effect, int64_t id, nanoseconds now)
{
    for (const struct pulse *pulse = effect->steps; pulse < effect->steps + effect->step_count;
         pulse++) {
        if (mixer->count == MAX_VOICES)
            array_remove(mixer->voices, &mixer->count, 0, sizeof *mixer->voices);
        mixer->voices =
            array_reserve(mixer->voices, &mixer->capacity, mixer->count + 1, sizeof *mixer->voices);
        nanoseconds start = now + from_seconds(pulse_get(pulse, PULSE_DELAY));
        now = start + from_seconds(pulse_get(pulse, PULSE_DURATION));
        mixer->voices[mixer->count++] = (struct voice){
            .id = id,
            .target = (enum haptic_target)pulse_get(pulse, PULSE_TARGET),
            .amplitude = pulse_get(pulse, PULSE_AMPLITUDE),
            .frequency = pulse_get(pulse, PULSE_FREQUENCY),
            .start = start,
            .end = now,
            .attack = from_seconds(pulse_get(pulse, PULSE_ATTACK)),
            .fade = from_seconds(pulse_get(pulse, PULSE_FADE)),
        };
    }
    mixer->due = 0;
}

void mixer_stop(struct mixer *mixer, int64_t id)
{
    for (size_t i = 0; i < mixer->count; i++) {
        if (id == 0 || mixer->voices[i].id == id) {
            mixer->voices[i].end = 0;
            mixer->due = 0;
        }
    }
}

void mixer_set_strength(struct mixer *mixer, double strength)
{
    mixer->strength = strength;
    mixer_review(mixer);
}

void mixer_set_steady(struct mixer *mixer, int side, double level)
{
    assert(side == 0 || side == 1);
    if (mixer->steady[side] != level)
        mixer->due = 0;
    mixer->steady[side] = level;
}

void mixer_review(struct mixer *mixer)
{
    if (mixer->count > 0 || mixer->steady[0] > 0 || mixer->steady[1] > 0)
        mixer->due = 0;
}

/* Returns how far, from 0 to 1, the attack and the fade let a voice sound just now. */
static double envelope(const struct voice *voice, nanoseconds now)
{
    double level = 1;
    if (voice->attack)
        level = fmin(level, (double)(now - voice->start) / (double)voice->attack);
    if (voice->fade)
        level = fmin(level, (double)(voice->end - now) / (double)voice->fade);
    return level;
}

static nanoseconds next_change(const struct voice *voice, nanoseconds now)
{
    nanoseconds peak = voice->start + voice->attack;
    nanoseconds fall = voice->end - voice->fade;
    if (now < voice->start)
        return voice->start;
    if (now >= peak && now < fall)
        return fall;
    nanoseconds ramp_end = voice->end;
    if (now < peak)
        ramp_end = nanoseconds_min(peak, voice->end);
    return nanoseconds_min(now + RAMP_STEP, ramp_end);
}

static double clamp_to_unit(double number)
{
    return fmin(fmax(number, 0), 1);
}

/* Shares a voice's level out among the motors that it is aimed at. */
static struct motor_levels spread(const struct voice *voice, double level)
{
    struct motor_levels levels = {0};
    enum haptic_target target = voice->target;
    bool everywhere = target == TARGET_ACTIVE || target == TARGET_ALL;
    double hertz = voice->frequency;
    if (everywhere || target == TARGET_GAMEPAD) {
        double *rumble = levels.outputs[OUTPUT_RUMBLE];
        rumble[0] = level;
        rumble[1] = level;
        if (hertz != 0) {
            rumble[0] *= clamp_to_unit(log2(HIGH_HERTZ / hertz));
            rumble[1] *= clamp_to_unit(log2(hertz / LOW_HERTZ));
        }
    }
    for (unsigned side = 0; side < 2; side++) {
        if (target == TARGET_TRIGGER_LEFT + side)
            levels.outputs[OUTPUT_TRIGGER_RUMBLE][side] = level;
        if (everywhere || target == TARGET_LEFT + side) {
            levels.outputs[OUTPUT_LEFT_HAPTIC + side][0] = level;
            levels.outputs[OUTPUT_LEFT_HAPTIC + side][1] = hertz;
        }
    }
    return levels;
}

void mixer_update(struct mixer *mixer, nanoseconds now)
{
    mixer->levels = (struct motor_levels){0};
    mixer->in_hand = (struct motor_levels){0};
    for (int side = 0; side < 2; side++)
        mixer->levels.outputs[OUTPUT_LEFT_HAPTIC + side][0] =
            fmin(mixer->steady[side] * mixer->strength, 1);
    mixer->due = NEVER;
    size_t kept = 0;
    for (size_t i = 0; i < mixer->count; i++) {
        const struct voice voice = mixer->voices[i];
        if (voice.end <= now)
            continue;
        mixer->voices[kept++] = voice;
        mixer->due = nanoseconds_min(mixer->due, next_change(&voice, now));
        if (now < voice.start)
            continue;
        struct motor_levels levels =
            spread(&voice, voice.amplitude * envelope(&voice, now) * mixer->strength);
        if (voice.target == TARGET_ACTIVE)
            motor_levels_add(&mixer->in_hand, &levels);
        else
            motor_levels_add(&mixer->levels, &levels);
    }
    mixer->count = kept;
}
