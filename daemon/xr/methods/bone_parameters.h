/* Reads the parameters "bones" and "bone_axis" of grasp.new. */
#pragma once

#include "grasp_build.h"
#include "parameters.h"

/* Returns a hand for the caller to free, or NULL on failure. */
struct animated_hand *bone_parameters_read(struct parameters *parameters);
