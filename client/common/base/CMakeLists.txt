interact_module(base
    SOURCES alloc.c failure.c log.c name_map.c spelling.c
    USES values)
