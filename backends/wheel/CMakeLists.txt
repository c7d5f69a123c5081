interact_module(backend_wheel
    SOURCES forces.c wheel.c
    USES event_nodes)
