interact_find_modules(JANSSON REQUIRED jansson)
interact_module(tools_common
    SOURCES checked.c json.c travel.c)
target_include_directories(interact_tools_common PUBLIC ${PROJECT_SOURCE_DIR}/client/include)
target_link_libraries(interact_tools_common PUBLIC PkgConfig::JANSSON)
