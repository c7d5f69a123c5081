interact_module(emulation
    SOURCES emulator.c listed_sessions.c needs.c virtual_desk.c virtual_pads.c
    USES backend base bindings devices haptics paths service session values)
