/* The line along which an interactor points: a straight ray, or the arc of a teleport. */
#pragma once

#include "interactor.h"

/* Gives the points of the whole line, as if nothing were in its way. Returns how many. */
size_t line_sample(const struct avatar *avatar, const struct interactor *interactor,
                   vec3s out_points[MAX_SAMPLES]);
