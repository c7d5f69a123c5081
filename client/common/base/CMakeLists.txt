interact_module(base
    SOURCES alloc.c c_locale_${interact_system}.c c_numbers.c failure.c free_batch.c
            large_array_${interact_system}.c name_map.c name_order.c spelling.c text_stream.c
    USES values)

# On Windows there is only the embedded core, which has a log of its own.
if(NOT WIN32)
    target_sources(interact_base PRIVATE log.c)
endif()
