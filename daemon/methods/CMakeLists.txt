interact_module(methods
    SOURCES assignment_methods.c binding_details.c binding_listing.c binding_methods.c
            capture_methods.c core_methods.c device_listing.c device_methods.c
            device_settings_methods.c edit_review.c emulation_methods.c focus_methods.c
            game_listing.c game_methods.c haptic_methods.c input_methods.c mapping_methods.c
            method_listing.c
            output_methods.c path_listing.c path_methods.c ping_methods.c profile_folders.c
            profile_methods.c save.c scope.c session_methods.c session_names.c setting_listing.c
            settings_methods.c shared_lines.c sharing_methods.c status_methods.c view_job.c
    USES base bindings descriptions devices emulation games ini protocol rpc service session
         settings stock values wire)
