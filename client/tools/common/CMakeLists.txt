interact_find_modules(JANSSON REQUIRED jansson)
interact_module(tools_common
    SOURCES checked.c installation.c json.c text.c travel.c vdf.c)
target_include_directories(interact_tools_common PUBLIC ${PROJECT_SOURCE_DIR}/client/include)
target_link_libraries(interact_tools_common PUBLIC PkgConfig::JANSSON)

file(RELATIVE_PATH bin_to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR})
target_compile_definitions(interact_tools_common PRIVATE INTERACT_BIN_TO_DATA="${bin_to_data}")
