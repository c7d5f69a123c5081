#include "effect.h"

#include <math.h>
#include <string.h>

#include "spelling.h"

const char *const pulse_field_names[] = {"amplitude", "frequency", "delay",  "duration",
                                         "attack",    "fade",      "target", NULL};

static const char *const target_names[] = {"active",       "gamepad",       "left", "right",
                                           "trigger_left", "trigger_right", "all",  NULL};

static const double highest[PULSE_FIELD_COUNT] = {
    [PULSE_AMPLITUDE] = 1,   [PULSE_FREQUENCY] = 20000, [PULSE_DELAY] = 3600,
    [PULSE_DURATION] = 3600, [PULSE_ATTACK] = 3600,     [PULSE_FADE] = 3600,
};
static const double defaults[PULSE_FIELD_COUNT] = {[PULSE_AMPLITUDE] = 1, [PULSE_DURATION] = 0.1};

bool pulse_set(struct pulse *pulse, const char *field, const char *text, double number,
               struct failure *failure)
{
    int index = spelling_choose(pulse_field_names, field, "a parameter of a pulse", failure);
    if (index < 0)
        return false;
    if (index == PULSE_TARGET) {
        number = spelling_choose(target_names, text ? text : "", "a \"target\"", failure);
        if (number < 0)
            return false;
    } else if (text || isnan(number) || number < 0 || number > highest[index]) {
        return fail(failure, FAILURE_INVALID, "\"%s\" must be a number from 0 to %g",
                    pulse_field_names[index], highest[index]);
    }
    pulse->given |= 1U << index;
    pulse->values[index] = number;
    return true;
}

static bool is_given(const struct pulse *pulse, enum pulse_field field)
{
    return pulse->given >> field & 1;
}

double pulse_get(const struct pulse *pulse, enum pulse_field field)
{
    if (is_given(pulse, field))
        return pulse->values[field];
    return defaults[field];
}

struct pulse *effect_add_step(struct effect *effect, struct failure *failure)
{
    if (effect->step_count == MAX_PULSES) {
        fail(failure, FAILURE_LIMIT, "past the limit of %d pulses in a sequence", MAX_PULSES);
        return NULL;
    }
    effect->steps[effect->step_count] = (struct pulse){0};
    return &effect->steps[effect->step_count++];
}

/* The whole scales a step's amplitude, and gives it what it leaves out, except for a delay. */
static void complete_step(struct pulse *step, const struct pulse *whole)
{
    double amplitude = pulse_get(step, PULSE_AMPLITUDE) * pulse_get(whole, PULSE_AMPLITUDE);
    double delay = pulse_get(step, PULSE_DELAY);
    for (enum pulse_field field = 0; field < PULSE_FIELD_COUNT; field++) {
        if (!is_given(step, field))
            step->values[field] = pulse_get(whole, field);
    }
    step->given = ~0U;
    step->values[PULSE_AMPLITUDE] = amplitude;
    step->values[PULSE_DELAY] = delay;
}

bool effect_complete(struct effect *effect, struct failure *failure)
{
    const struct pulse *whole = &effect->whole;
    if (effect->step_count == 0) {
        effect->steps[effect->step_count++] = *whole;
        return true;
    }
    for (enum pulse_field field = PULSE_DURATION; field <= PULSE_FADE; field++) {
        if (is_given(whole, field))
            return fail(failure, FAILURE_INVALID,
                        "\"%s\" belongs to each pulse of a pattern or sequence, not to the whole",
                        pulse_field_names[field]);
    }
    for (size_t i = 0; i < effect->step_count; i++)
        complete_step(&effect->steps[i], whole);
    effect->steps[0].values[PULSE_DELAY] += pulse_get(whole, PULSE_DELAY);
    return true;
}

double effect_length(const struct effect *effect)
{
    double length = 0;
    for (size_t i = 0; i < effect->step_count; i++)
        length += pulse_get(&effect->steps[i], PULSE_DELAY) +
                  pulse_get(&effect->steps[i], PULSE_DURATION);
    return length;
}
