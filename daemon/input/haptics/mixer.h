/* Adds up the effects that one player is feeling into a level for each motor. */
#pragma once

#include "effect.h"
#include "nanoseconds.h"

/* Each is two numbers: a pad's two motors, or a hand's amplitude and frequency. */
enum motor_output {
    OUTPUT_RUMBLE,
    OUTPUT_TRIGGER_RUMBLE,
    OUTPUT_LEFT_HAPTIC,
    OUTPUT_RIGHT_HAPTIC,
    OUTPUT_COUNT,
};

struct motor_levels {
    double outputs[OUTPUT_COUNT][2];
};

/* Amplitudes add, up to 1. Of two frequencies, the stronger side's stays. */
void motor_levels_add(struct motor_levels *sum, const struct motor_levels *more);

struct mixer {
    struct voice *voices; /* the pulses that are playing, or waiting to */
    size_t count;
    size_t capacity;
    double strength;
    double steady[2]; /* of the left hand and the right */
    int64_t played;
    nanoseconds due;             /* when the levels next change */
    struct motor_levels levels;  /* for each of the player's devices */
    struct motor_levels in_hand; /* and on top of that, for the one that was last used */
};

void mixer_init(struct mixer *mixer);
void mixer_finish(struct mixer *mixer);

/* These take effect at the next update. Past 256 pulses, the oldest give way. */
void mixer_play(struct mixer *mixer, const struct effect *effect, int64_t id, nanoseconds now);
void mixer_stop(struct mixer *mixer, int64_t id); /* 0 stops all */
void mixer_set_strength(struct mixer *mixer, double strength);

/* Gives a hand a level that is no effect, and lasts until the next. The side is 0 for left. */
void mixer_set_steady(struct mixer *mixer, int side, double level);

/* Asks for an update if anything plays. Call it when the levels have to go to other devices. */
void mixer_review(struct mixer *mixer);

/* Works out the levels for that time, and when they will next change. */
void mixer_update(struct mixer *mixer, nanoseconds now);
