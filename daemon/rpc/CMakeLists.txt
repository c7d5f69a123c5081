interact_module(rpc
    SOURCES assignment_methods.c binding_details.c binding_listing.c binding_methods.c
            capture_methods.c connection.c control_methods.c device_methods.c
            device_settings_methods.c edit_review.c errand.c focus_methods.c grasp_edit_methods.c
            grasp_methods.c grasp_task.c haptic_methods.c inbox.c input_methods.c inquiry.c
            mesh_methods.c methods.c move_methods.c outbox.c output_methods.c parameters.c
            path_listing.c path_methods.c ping_methods.c profile_methods.c query_methods.c
            report_feed.c rig_methods.c sandbox_policy.c scene_change.c scene_methods.c
            session_methods.c setting_listing.c settings_methods.c space_parameters.c
    USES base bindings descriptions devices grasps jobs pose scene service session settings stock values
         wire)
