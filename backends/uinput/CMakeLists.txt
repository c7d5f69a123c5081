interact_module(uinput
    SOURCES effect_mix.c uinput.c uinput_node.c virtual_desk.c virtual_pad.c
    USES backend base nodes)
