#include "call.h"

extern const struct method rig_methods[];
extern const struct method move_methods[];
extern const struct method scene_methods[];
extern const struct method query_methods[];
extern const struct method control_methods[];
extern const struct method mesh_methods[];
extern const struct method grasp_methods[];
extern const struct method grasp_edit_methods[];
const struct method *const xr_methods[] = {rig_methods,   move_methods,       scene_methods,
                                           query_methods, control_methods,    mesh_methods,
                                           grasp_methods, grasp_edit_methods, NULL};
