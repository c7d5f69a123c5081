add_library(interact_nodes STATIC EXCLUDE_FROM_ALL controller_db.c node_facts.c node_roles.c)
target_include_directories(interact_nodes PUBLIC .)
target_link_libraries(interact_nodes PUBLIC PkgConfig::UDEV)
target_link_libraries(interact_nodes PRIVATE interact_values)
