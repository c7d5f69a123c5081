interact_module(xr_methods
    SOURCES control_methods.c grasp_edit_methods.c grasp_job.c grasp_methods.c mesh_methods.c
            move_methods.c query_methods.c avatar_methods.c bone_parameters.c scene_change.c scene_methods.c
            origin_methods.c space_parameters.c xr_methods.c
    USES base grasps rpc scene stock xr_stage)
