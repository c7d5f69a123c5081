/* Shapes a stick's or a trigger's raw position into the value that an action sees. */
#pragma once

#include <math.h>

#include "options.h"
#include "path_tree.h"

/* Returns the dead zone that the options give, or else the default for that kind of input. */
double shape_dead_zone(const struct options *options, bool stick);

/*
 * Returns what to multiply a position by, given its distance from the centre. The direction stays
 * and the length is rescaled, so the result leaves 0 without a jump.
 */
double shape_gain(const struct options *options, bool stick, double length);

/* Returns -1 if the options invert the first or the second axis, and else 1. */
double shape_sign(const struct options *options, size_t axis);

/* Returns what the first or the second axis is multiplied by, for sensitivity and inversion. */
double shape_scale(const struct options *options, size_t axis);

/* `half` is 1 or -1 for that side of an axis, which then reads from 0 up; 0 for all of it. */
static inline double take_half(double position, int half)
{
    if (half == 0)
        return position;
    return fmax(position * half, 0);
}

/* An axis that has pressed a button lets go at three quarters of the threshold. */
static inline bool past_threshold(double level, double threshold, bool was_down)
{
    if (was_down)
        return level > threshold * 0.75;
    return level >= threshold;
}

/* How far a trigger can be from 0 with no finger on it. */
#define TRIGGER_REST 0.1

/*
 * True for a button or a trigger that has been down since before this step. It then stays with the
 * mode in which it went down. A stick is never so tied, since it seldom rests during play.
 */
static inline bool is_held_from_before(const struct path *path, unsigned input_flags)
{
    if (path->type != VALUE_BUTTON && !(input_flags & INPUT_UNSIGNED))
        return false;
    if (input_flags & INPUT_POSITION)
        return false;
    return path->previous.numbers[0] > TRIGGER_REST && path->value.numbers[0] > TRIGGER_REST;
}
