interact_module(desktop_gnome
    SOURCES gnome.c
    USES bus)
