/*
 * Blender writes the properties that a bone is given in Edit Mode to its NodeAttribute, which
 * assimp does not pass on. Outerra's add-on puts all of its own there. So this reads them from the
 * file.
 */
#pragma once

#include "loader.h"

/* Adds them to the bones' sources, under those that they have. A text file is left alone. */
bool fbx_bones_add_properties(struct loader *loader);
