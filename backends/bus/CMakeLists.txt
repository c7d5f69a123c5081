interact_module(bus
    SOURCES compositor.c focus_message.c
    USES backend)
target_link_libraries(interact_bus PUBLIC PkgConfig::SD_BUS)
