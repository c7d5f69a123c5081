interact_module(session
    SOURCES capture.c chores.c device_rules.c doubtful_lines.c feedback.c grasping.c labels.c
            messages.c metadata.c missed_steps.c pick_up.c player.c player_start.c preparation.c
            presence.c prompt.c seating.c session.c session_controls.c session_files.c wiring.c
            xr_demand.c
    USES base bindings controls devices grasps haptics ini interaction jobs paths scene script
         settings stock tracking)
