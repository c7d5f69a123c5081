interact_module(backend_x11
    SOURCES events.c focus.c pointers.c probe.c server.c survey.c x11.c
    USES backend base echoes values
    NEEDS PkgConfig::INTERACT_BACKEND_X11_DEPENDS)
