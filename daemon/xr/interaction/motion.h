/* Estimates a carried node's velocity from its last few poses, so that it can be thrown. */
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

struct velocity motion_velocity(const struct motion *motion, nanoseconds now);
