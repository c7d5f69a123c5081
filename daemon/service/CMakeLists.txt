interact_module(service
    SOURCES battery_parts.c binding_edits.c binding_view.c desktop_input.c device_ids.c
            device_outputs.c device_pool.c device_use.c emulation_choice.c exclusive.c file_check.c
            focus.c focus_rule.c forwarded_pads.c frozen_games.c game_list.c game_match.c
            hearing_rule.c known_apps.c motors.c own_script_check.c past_errors.c player_leds.c
            service.c starting_points.c
    USES backend base bindings devices games ini jobs script session settings stock values
    NEEDS PkgConfig::JANSSON)
