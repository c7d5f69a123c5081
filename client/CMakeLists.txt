add_subdirectory(wire)
add_subdirectory(lib)

interact_option(INTERACT_CTL "interactctl" jansson)
if(INTERACT_CTL)
    add_subdirectory(ctl)
endif()

interact_option(INTERACT_OPENXR "libinteract-openxr" openxr)
if(INTERACT_OPENXR)
    add_subdirectory(openxr)
endif()

interact_option(INTERACT_EXAMPLES "The example game" sdl2)
if(INTERACT_EXAMPLES)
    set(sources main.c rebind.c text.c world.c)
    list(TRANSFORM sources PREPEND examples/platformer/)
    add_executable(interact-example ${sources})
    target_link_libraries(interact-example PRIVATE Interact::interact
                          PkgConfig::INTERACT_EXAMPLES_DEPENDS)
endif()
