/* Turns the nodes of an FBX file into sources, with the file's units, axes and pivots. */
#pragma once

#include "loader.h"

bool fbx_recognise(const struct loader *loader);
bool fbx_read(struct loader *loader);

/* Returns the source that a bone of a skinned mesh stands for, or ROOT. */
size_t fbx_find_bone(const struct loader *loader, const struct source *skinned,
                     const struct aiBone *bone);

/* The bone's offset matrix, corrected for the versions of assimp that get it wrong. */
mat4s fbx_bone_from_mesh(const struct loader *loader, const struct source *skinned,
                         const struct aiBone *bone);
