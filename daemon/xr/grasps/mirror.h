/* Left and right in the names of skeletons and bones: "SK_RightHand", "index_01_r", "Thumb.L". */
#pragma once

#include "grasp.h"

/* Returns the name for the other hand, for the caller to free. One that names no side stays. */
char *mirror_name(const char *name);

/* Returns the side that a grasp was made for, which is the right unless its names say otherwise. */
int grasp_side(const struct grasp *grasp);
