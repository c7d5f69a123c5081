interact_module(protocol
    SOURCES device_calls.c focus_calls.c game_calls.c grasp_calls.c haptic_calls.c
            interaction_calls.c protocol_methods.c scene_calls.c session_calls.c settings_calls.c
    USES base)
