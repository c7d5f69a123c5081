interact_module(backend_evdev
    SOURCES evdev.c keyboard.c leds.c mouse.c
    USES event_nodes values)
