add_library(interact_objects OBJECT
    call.c client.c controls.c data.c data_codec.c errors.c events.c exit_events.c getters.c grasp.c
    haptics.c input_set.c link.c liveness.c options.c outputs.c reconnect.c replies.c roster.c
    scene.c scene_node.c values.c xr.c
    restore/id_index.c restore/pending_calls.c restore/replacing.c restore/reports.c
    restore/saved_calls.c restore/saved_meshes.c restore/saved_scene.c restore/saved_session.c
    transport/dialer.c transport/private_daemon.c transport/probe.c transport/transport.c)
target_include_directories(interact_objects PUBLIC ../include PRIVATE .)
file(RELATIVE_PATH lib_to_bin ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_BINDIR})
target_compile_definitions(interact_objects PRIVATE INTERACT_LIB_TO_BIN="${lib_to_bin}")
target_link_libraries(interact_objects PUBLIC interact_protocol interact_values interact_wire
                      ${CMAKE_DL_LIBS})

add_library(interact SHARED)
target_link_libraries(interact PRIVATE interact_objects)
set_target_properties(interact PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0
                      LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/interact.map)
target_link_options(interact PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/interact.map)

# The archive holds one object whose inner symbols are local, so none can clash with a game's.
add_custom_command(OUTPUT interact.o
    COMMAND ${CMAKE_LINKER} -r -o interact.o $<TARGET_OBJECTS:interact_objects>
            $<TARGET_FILE:interact_protocol> $<TARGET_FILE:interact_wire> $<TARGET_FILE:interact_values>
    COMMAND ${CMAKE_OBJCOPY} --localize-hidden interact.o
    DEPENDS interact_objects $<TARGET_OBJECTS:interact_objects> interact_protocol interact_wire interact_values
    COMMAND_EXPAND_LISTS)
add_library(interact_static STATIC interact.o)
target_link_libraries(interact_static INTERFACE ${MSGPACK_LDFLAGS} ${CMAKE_DL_LIBS})
set_target_properties(interact_static PROPERTIES OUTPUT_NAME interact LINKER_LANGUAGE C
                      ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})

foreach(library interact interact_static)
    target_include_directories(${library} INTERFACE
                               $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/client/include>
                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    add_library(Interact::${library} ALIAS ${library})
endforeach()

install(TARGETS interact interact_static EXPORT Interact)
install(DIRECTORY ../include/ TYPE INCLUDE)
