/*
 * Works out which way a skeleton's fingers, palm and thumb point, from its rotations alone. That
 * serves for grasp files that have no [Axes] section.
 */
#pragma once

#include "grasp.h"

/* Takes "X" or "-Z" of a file's space, in any letter case. */
bool axis_parse(const char *text, vec3s *out_direction);

/* The grasp must be complete. */
struct axes axes_infer(const struct grasp *grasp, vec3s bone); /* `bone` is zero if not known */

/* Returns a file's name for the axis that is nearest to a direction of ours. */
const char *axis_nearest(vec3s direction);
