/* Refuses, or warns of, features of valid glTF that assimp would silently read wrongly. */
#pragma once

#include "loader.h"

bool gltf_check_features(struct loader *loader);
