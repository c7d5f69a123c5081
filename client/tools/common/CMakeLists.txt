interact_find_modules(JANSSON REQUIRED jansson)
interact_find_modules(GLIB REQUIRED glib-2.0)
interact_module(tools_common
    SOURCES access_rules.c checked.c desktop_games.c found_game.c installation.c installed_games.c
            json.c pad_steps.c pad_wizard.c raw_controls.c
            steam_games.c text.c travel.c vdf.c
    USES base games values
    NEEDS PkgConfig::GLIB)
target_include_directories(interact_tools_common PUBLIC ${PROJECT_SOURCE_DIR}/client/include)
target_link_libraries(interact_tools_common PUBLIC PkgConfig::JANSSON m)

foreach(name cursors keyboards pads pedals uinput)
    interact_embed(config/udev/70-interact-${name}.rules text)
    string(APPEND udev_rules "static const char ${name}_rule[] = ${text};\n")
endforeach()
file(CONFIGURE OUTPUT udev_rules.inc CONTENT "${udev_rules}")
target_include_directories(interact_tools_common PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
