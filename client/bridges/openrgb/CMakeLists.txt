add_library(interact_openrgb_protocol STATIC controller.c packet.c)
target_include_directories(interact_openrgb_protocol PUBLIC .)
target_link_libraries(interact_openrgb_protocol PUBLIC interact_base interact_values interact_wire)

interact_add_bridge(openrgb light.c lights.c main.c saved_light.c server.c)
target_link_libraries(interact-openrgb PRIVATE interact_files interact_openrgb_protocol interact_wire)
