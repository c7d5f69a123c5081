interact_optimise_across_files(UNLESS_FETCHED)

add_library(interact_objects OBJECT
    call.c client.c controls.c data.c data_codec.c errors.c events.c exit_events.c getters.c grasp.c
    haptics.c input_set.c link.c liveness.c motion.c options.c outputs.c reconnect.c replies.c roster.c
    scene.c scene_node.c values.c xr.c
    icons/icon_table.c icons/outline.c icons/picture.c icons/pixels.c icons/svg.c
    clock.c key_layout.c pad_outputs.c pads.c poll.c window.c
    restore/id_index.c restore/pending_calls.c restore/replacing.c restore/reports.c
    restore/saved_calls.c restore/saved_meshes.c restore/saved_scene.c restore/saved_session.c
    restore/node_updates.c restore/saved_controls.c
    transport/dialer.c transport/probe.c transport/transport.c)
target_include_directories(interact_objects PUBLIC ../include .)
target_link_libraries(interact_objects PUBLIC interact_font interact_protocol interact_values interact_wire)
install(DIRECTORY ../include/ TYPE INCLUDE)

# Windows has no service, and so only libinteract-embedded.
if(WIN32)
    target_sources(interact_objects PRIVATE transport/windows/system.c)
    return()
endif()
target_sources(interact_objects PRIVATE
    transport/linux/service_socket.c transport/linux/socket_channel.c transport/linux/waiting.c)

add_library(interact_private_daemon OBJECT transport/linux/daemon_search.c transport/linux/private_daemon.c)
file(RELATIVE_PATH lib_to_bin ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_BINDIR})
target_compile_definitions(interact_private_daemon PRIVATE INTERACT_LIB_TO_BIN="${lib_to_bin}")
target_link_libraries(interact_private_daemon PUBLIC interact_objects interact_values ${CMAKE_DL_LIBS})

add_library(interact SHARED)
target_link_libraries(interact PRIVATE interact_objects interact_private_daemon)
interact_publish(interact interact interact)

interact_merge(interact.o
    TARGETS interact_objects interact_private_daemon
    MODULES MSGPACK
    OUT_LIBRARIES libraries)
set(INTERACT_STATIC_LIBRARIES "${libraries}" CACHE INTERNAL "For interact.pc")
add_library(interact_static STATIC interact.o)
target_link_libraries(interact_static INTERFACE ${libraries} ${CMAKE_DL_LIBS})
interact_publish(interact_static interact_static interact)
