add_executable(interact-settings
    accessibility_page.c activity.c add_game.c aim_preview.c assign.c binding_row.c bindings_page.c
    calibration.c capture.c chooser.c chord_view.c chords.c classes.c controls.c data.c
    definitions.c devices.c drawing.c edits.c focus.c games_page.c gyro.c gyro_page.c
    input_picture.c input_rows.c installed.c lines.c link.c live_page.c login.c macros.c main.c
    mapping_sheet.c model.c modes.c navigation.c needs.c output_names.c output_sheet.c outputs.c
    pad.c pictures.c players_page.c press_sheet.c profiles.c rebind.c remaps.c rumble.c scope.c
    scroller.c service_page.c setting_rows.c settings_page.c sheet.c starts.c status.c text_sheet.c
    tuning_page.c view.c window.c window_input.c)
target_link_libraries(interact-settings PRIVATE interact_tools_common Interact::interact
                      PkgConfig::INTERACT_SETTINGS_DEPENDS m)
target_include_directories(interact-settings PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(interact-settings PRIVATE GDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8
                           GDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8)

if(INTERACT_IMPORT)
    target_sources(interact-settings PRIVATE file_sheet.c sharing.c)
    target_link_libraries(interact-settings PRIVATE interact_base interact_import)
endif()

interact_embed(client/tools/settings/style.css text)
file(CONFIGURE OUTPUT style.inc CONTENT "static const char style_css[] = ${text};\n")

install(TARGETS interact-settings)
install(FILES interact-settings.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES interact-settings.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
