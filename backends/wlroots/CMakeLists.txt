interact_module(desktop_wlroots
    SOURCES keymap.c sockets.c sway.c toplevels.c wlroots.c
    USES backend
    NEEDS PkgConfig::INTERACT_DESKTOP_WLROOTS_DEPENDS)
