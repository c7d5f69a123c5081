interact_module(base
    SOURCES alloc.c c_numbers.c failure.c log.c name_map.c spelling.c
    USES values)
