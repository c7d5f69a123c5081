interact_module(session
    SOURCES capture.c chores.c device_rules.c doubtful_lines.c feedback.c labels.c messages.c
            metadata.c pick_up.c player.c player_start.c preparation.c prompt.c seating.c session.c
            session_files.c stage.c wiring.c
    USES base bindings devices haptics ini jobs paths script settings stock)
