/*
 * XR as a stage of the daemon: hands, the simulator, the scene with its controls, each player's
 * avatar, and grasps. A host plugs it in, and nothing else outside daemon/xr names it.
 */
#pragma once

#include "stage.h"

extern const struct stage xr_stage;
