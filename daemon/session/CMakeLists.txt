interact_module(session
    SOURCES capture.c delivery.c derived_inputs.c
            device_rules.c doubtful_lines.c feedback.c labels.c messages.c
            metadata.c own_script.c own_script_slips.c pending_work.c pick_up.c player.c
            player_config.c player_job.c player_scripts.c player_start.c profile_choice.c
            profile_switch.c prompt.c seating.c session.c session_files.c session_state.c stage.c
            ticks.c
    USES base bindings devices font haptics ini jobs motion paths script settings stock)
