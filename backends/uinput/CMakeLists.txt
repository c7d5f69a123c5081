find_package(Threads REQUIRED)

interact_module(uinput
    SOURCES access_watch.c effect_mix.c effect_relay.c uinput.c uinput_node.c virtual_desk.c
            virtual_pad.c
    USES backend base echoes event_nodes nodes
    NEEDS Threads::Threads)
