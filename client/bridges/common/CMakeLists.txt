# A bridge reaches the service through the public library alone.
interact_module(bridge
    SOURCES bridge.c bridge_file.c bridge_main.c outage.c plain_text.c tcp.c
    USES base files ini values
    NEEDS Threads::Threads)
target_link_libraries(interact_bridge PUBLIC Interact::interact)

# The program interact-NAME, from the sources that follow, and its unit in config/systemd.
function(interact_add_bridge name)
    add_executable(interact-${name} ${ARGN})
    target_link_libraries(interact-${name} PRIVATE interact_base interact_bridge interact_ini)
    install(TARGETS interact-${name})
    install(FILES ${PROJECT_SOURCE_DIR}/config/systemd/interact-${name}.service
            DESTINATION lib/systemd/user)
endfunction()
