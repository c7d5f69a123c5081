interact_module(event_nodes
    SOURCES control_numbers.c effects.c input_map.c input_node.c node_grab.c node_list.c
            node_set.c
    USES backend launch nodes)
target_link_libraries(interact_event_nodes PUBLIC PkgConfig::EVDEV m)
set_target_properties(interact_event_nodes PROPERTIES EXCLUDE_FROM_ALL ON)

add_executable(interactd-effects effect_child.c)
target_link_libraries(interactd-effects PRIVATE interact_launch)
add_dependencies(interact_event_nodes interactd-effects)
install(TARGETS interactd-effects)
