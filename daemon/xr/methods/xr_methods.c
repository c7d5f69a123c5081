#include "xr_methods.h"

#include "grasp.h"
#include "scene.h"
#include "xr_method_tables.h"

_Static_assert((int)CALL_MAX_NODES == (int)MAX_NODES, "the declared limit must be the real one");
_Static_assert((int)CALL_MAX_GRASP_STEPS == (int)MAX_GRASP_STEPS,
               "the declared limit must be the real one");

const struct method *const xr_methods[] = {
    avatar_methods, move_methods,  scene_methods,      query_methods, control_methods,
    mesh_methods,   grasp_methods, grasp_edit_methods, NULL,
};
