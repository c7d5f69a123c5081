/* Estimates the velocity of a hand, or of a node that it carries, from the last few poses. */
#pragma once

#include "nanoseconds.h"
#include "pose.h"

enum {
    MOTION_SAMPLES = 16
};

/* All zeros has no samples. */
struct motion {
    struct sample {
        struct pose pose;
        nanoseconds time;
    } samples[MOTION_SAMPLES];
    size_t count; /* of all that it has been given */
};

struct velocity {
    vec3s linear;
    vec3s angular; /* the axis times radians a second */
};

/* Ignores a pose that has not changed, since steps come more often than tracking reports. */
void motion_add(struct motion *motion, struct pose pose, nanoseconds now);

/* Returns 0 without a sample. */
nanoseconds motion_last_time(const struct motion *motion);

struct velocity motion_velocity(const struct motion *motion, nanoseconds now);
