interact_module(methods
    SOURCES assignment_methods.c binding_details.c binding_listing.c binding_methods.c
            capture_methods.c core_methods.c device_methods.c device_settings_methods.c
            edit_review.c focus_methods.c haptic_methods.c input_methods.c inquiry.c
            output_methods.c path_listing.c path_methods.c ping_methods.c profile_methods.c
            profiles.c session_methods.c setting_listing.c settings_methods.c
    USES base bindings descriptions devices rpc service session stock values wire)
