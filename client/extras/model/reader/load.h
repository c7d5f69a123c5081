/* Loads a glTF or FBX file in this process, by running each pass in turn. */
#pragma once

#include "hand_animation.h"

/* Returns NULL on failure. */
interact_model *load_model(const char *path, interact_error **out_error);

/* The same, but the model gets only its `hand`. */
interact_model *load_hand(const char *path, const struct hand_request *request,
                          interact_error **out_error);
