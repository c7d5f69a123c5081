/* Works out how a skeleton lies on the hand, from its rotations alone. */
#pragma once

#include "grasp.h"

/* Takes "X" or "-Z" of a file's space, in any letter case. */
bool axis_parse(const char *text, vec3s *out_direction);

/* The grasp must be complete. */
struct axes axes_infer(const struct grasp *grasp);
