#include "xr_methods.h"

#include "xr_method_tables.h"

const struct method *const xr_methods[] = {
    avatar_methods,  origin_methods, move_methods,  scene_methods,      query_methods,
    control_methods, mesh_methods,   grasp_methods, grasp_edit_methods, NULL,
};
