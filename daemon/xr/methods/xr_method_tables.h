/* The table of each file of handlers. Each ends with an empty row. */
#pragma once

#include "call.h"

extern const struct method avatar_methods[];
extern const struct method origin_methods[];
extern const struct method move_methods[];
extern const struct method scene_methods[];
extern const struct method query_methods[];
extern const struct method control_methods[];
extern const struct method mesh_methods[];
extern const struct method grasp_methods[];
extern const struct method grasp_edit_methods[];
