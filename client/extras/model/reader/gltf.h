/*
 * Turns the nodes of a glTF file into sources. It reads the file's JSON too, since assimp does not
 * tell which nodes are bones, and follows children to any depth.
 */
#pragma once

#include "loader.h"

bool gltf_recognise(const struct loader *loader);
bool gltf_read(struct loader *loader);

/* Returns the source that a bone of a skinned mesh stands for, or ROOT. */
size_t gltf_find_bone(const struct loader *loader, const struct source *skinned, size_t index);
