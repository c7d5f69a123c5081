/*
 * Reads the model's file into memory, and hands it to assimp under a name of our choosing, so that
 * of assimp's many readers only those of glTF and FBX ever run.
 */
#pragma once

#include "loader.h"

bool file_open(struct loader *loader);
void file_close(struct loader *loader);

/* Has assimp read the file as one with this extension, whatever its name. */
bool file_import(struct loader *loader, const char *extension);
