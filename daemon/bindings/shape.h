/* Shapes a stick's or a trigger's raw position into the value that an action sees. */
#pragma once

#include "options.h"

/*
 * Returns what to multiply a position by, given its distance from the centre. The direction stays
 * and the length is rescaled, so the result leaves 0 without a jump.
 */
double shape_gain(const struct options *options, bool stick, double length);
