interact_module(backend_evdev
    SOURCES desk_grab.c evdev.c keyboard.c leds.c mouse.c
    USES event_nodes values)
