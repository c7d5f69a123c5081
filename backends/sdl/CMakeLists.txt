# These need no SDL, so that the tests and the fuzzer can link them alone.
interact_module(mappings
    SOURCES kernel_mapping.c mapping.c mapping_choice.c pad_likeness.c user_mappings.c
    USES event_nodes nodes values)

interact_module(backend_sdl
    SOURCES brake.c database.c hidraw_pad.c light_bar.c motors.c node_pad.c pad.c pad_parts.c sdl.c
            senses.c stop_report.c
    USES backend event_nodes launch mappings nodes values
    NEEDS PkgConfig::INTERACT_BACKEND_SDL_DEPENDS)

add_executable(interactd-brake brake_child.c)
target_link_libraries(interactd-brake PRIVATE interact_launch)
add_dependencies(interact_backend_sdl interactd-brake)
install(TARGETS interactd-brake)
