/*
 * Gives the model's nodes their meshes. Instances share one, and a mesh that is too large or that
 * moves with several bones is split.
 */
#pragma once

#include "loader.h"

bool meshes_build(struct loader *loader);
