interact_module(nodes
    SOURCES controller_db.c node_facts.c node_roles.c
    USES values)
target_link_libraries(interact_nodes PUBLIC PkgConfig::UDEV)
