/* Shapes a stick's or a trigger's raw position into the value that an action sees. */
#pragma once

#include <math.h>

#include "options.h"

/* The one that the options give, or else the input's own. */
double shape_dead_zone(const struct options *options, bool stick);

/*
 * Returns what to multiply a position by, given its distance from the centre. The direction stays
 * and the length is rescaled, so the result leaves 0 without a jump.
 */
double shape_gain(const struct options *options, bool stick, double length);

/* `half` is 1 or -1 for that side of an axis, which then reads from 0 up; 0 for all of it. */
static inline double take_half(double position, int half)
{
    return half ? fmax(position * half, 0) : position;
}

/* An axis that has pressed a button lets go at three quarters of the threshold. */
static inline bool past_threshold(double level, double threshold, bool was_down)
{
    return was_down ? level > threshold * 0.75 : level >= threshold;
}
