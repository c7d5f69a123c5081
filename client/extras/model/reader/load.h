/* Loads a glTF or FBX file in this process, by running each pass in turn. */
#pragma once

#include "model.h"

/* Returns NULL on failure. */
interact_model *load_model(const char *path, interact_error **out_error);
