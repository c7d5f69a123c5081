interact_module(backend_cursor
    SOURCES cursor.c gun.c pen.c pointer.c touch.c
    USES event_nodes)
