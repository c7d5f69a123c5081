/* Takes the steps of a grasp from an animation, between the hand's most open and most closed. */
#pragma once

#include "hand_animation.h"
#include "loader.h"

/* Gives the model its `hand`. The sources must have been read from a glTF file. */
bool hand_motion_read(struct loader *loader, const struct hand_request *request);
