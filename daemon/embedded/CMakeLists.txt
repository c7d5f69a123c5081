add_library(interact_embedded_host OBJECT
    common_layouts.c core.c core_channel.c guard.c report_message.c this_process_${interact_system}.c)
target_link_libraries(interact_embedded_host PRIVATE interact_base interact_disk interact_files
                      interact_objects interact_rpc interact_session interact_stages interact_values
                      interact_wire)

interact_merge(interact-embedded.o
    TARGETS interact_objects interact_embedded_host
    MODULES LUA JANSSON MSGPACK
    REDIRECT abort=guard_abort __assert_fail=guard_fail_assertion __imp__assert=guard_windows_assert
             stdin=guard_stdin stdout=guard_stdout stderr=guard_stderr malloc_trim=guard_malloc_trim
    OUT_LIBRARIES libraries)
if(NOT LUA_ARCHIVE)
    message(STATUS "Lua has no static library here, so a game that links libinteract-embedded also "
                   "loads Lua 5.4, and cannot have another Lua of its own.")
endif()
list(APPEND libraries -lm)
if(WIN32)
    list(APPEND libraries -lshlwapi -static-libgcc)
endif()
set(INTERACT_EMBEDDED_LIBRARIES "${libraries}" CACHE INTERNAL "For interact-embedded.pc")

add_library(interact_embedded STATIC interact-embedded.o)
target_link_libraries(interact_embedded INTERFACE ${libraries})
interact_publish(interact_embedded embedded interact-embedded)

# For engines and languages that load it, and for compilers other than MinGW.
add_library(interact_embedded_shared SHARED interact-embedded.o)
target_link_libraries(interact_embedded_shared PRIVATE ${libraries})
interact_publish(interact_embedded_shared embedded_shared interact-embedded)
add_dependencies(interact_embedded_shared interact_embedded) # or both would make the object at once
