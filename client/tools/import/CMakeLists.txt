interact_module(import
    SOURCES antimicrox.c antimicrox_button.c antimicrox_controls.c antimicrox_directions.c
            antimicrox_joystick.c antimicrox_sequences.c antimicrox_slots.c import.c key_tables.c keystrokes.c
            layout.c layout_motion.c layout_text.c node.c node_xml.c notes.c shared_file.c steam.c
            steam_buttons.c steam_motion.c steam_names.c steam_presets.c steam_state.c switches.c
    USES base ini tools_common values
    NEEDS PkgConfig::INTERACT_IMPORT_DEPENDS)
target_compile_definitions(interact_import INTERFACE INTERACT_IMPORT)
