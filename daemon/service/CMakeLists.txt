interact_module(service
    SOURCES binding_edits.c binding_view.c desktop_input.c device_outputs.c device_pool.c
            device_use.c exclusive.c file_check.c focus.c gestures.c grasp_files.c known_apps.c
            motors.c player_leds.c profiles.c save.c service.c
    USES backend base bindings devices grasps jobs session settings stock tracking values
    NEEDS PkgConfig::JANSSON)
