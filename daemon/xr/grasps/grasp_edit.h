/*
 * Changes to a grasp that is not shared, and is then written. Each keeps its three sets of
 * rotations consistent.
 */
#pragma once

#include "grasp.h"

/* Sets one rotation, and the bone's children turn with it. Fails for SET_AFTER at step 0. */
bool grasp_set(struct grasp *grasp, size_t step, int bone, enum rotation_set set,
               struct rotator rotator, struct failure *failure);

/* Gives it this many steps, along the same motion. */
void grasp_resample(struct grasp *grasp, size_t step_count);

/* Returns what SET_AFTER should be, given SET_COMPONENT. */
struct turn grasp_derive_after(const struct grasp *grasp, size_t step, int bone);

/* Adds a warning for each rotation that does not follow from the others. */
void grasp_compare_sets(struct grasp *grasp);
