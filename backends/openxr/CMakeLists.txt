# Only the child links the OpenXR loader.
interact_module(backend_openxr
    SOURCES openxr.c
    USES backend launch)

# The child has our libraries linked in, so that it runs wherever it is put beside the daemon.
add_executable(interactd-openxr child.c headless.c)
target_link_libraries(interactd-openxr PRIVATE interact_launch interact_openxr_objects
                      interact_objects interact_private_daemon)
add_dependencies(interact_backend_openxr interactd-openxr)
install(TARGETS interactd-openxr)
