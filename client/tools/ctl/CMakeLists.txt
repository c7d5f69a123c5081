add_executable(interactctl
    allow.c arguments.c bind.c binding_tables.c calibrate.c changes.c check.c connect.c describe.c
    desktop_setup.c devices.c doctor.c doctor_devices.c doctor_games.c doctor_settings.c findings.c
    focus.c games.c games_add.c
    gnome_extension.c grasp.c grasp_edit.c grasp_file.c hand_frames.c haptic.c inspect.c light.c
    live_view.c login.c main.c map.c outdated_service.c output.c players.c programs.c record.c
    recording.c replay.c settings.c table.c terminal.c user_paths.c wait.c watch.c)
target_link_libraries(interactctl PRIVATE interact_tools_common Interact::interact interact_nodes
                      interact_games interact_ini interact_values interact_wire
                      PkgConfig::INTERACT_CTL_DEPENDS m)
if(INTERACT_MODEL)
    target_sources(interactctl PRIVATE grasp_model.c scene.c)
    target_link_libraries(interactctl PRIVATE Interact::model)
else()
    target_sources(interactctl PRIVATE no_scene.c)
endif()
install(TARGETS interactctl)

# `service enable` writes these with the daemon's own path.
foreach(path systemd/interactd.socket systemd/interactd.service autostart/interactd.desktop)
    interact_embed(config/${path} text)
    get_filename_component(name ${path} NAME)
    string(MAKE_C_IDENTIFIER ${name} name)
    string(APPEND login_files "static const char ${name}[] = ${text};\n")
endforeach()
file(CONFIGURE OUTPUT login_files.inc CONTENT "${login_files}")

# It also writes these, into the user's folder of GNOME extensions.
interact_embed(config/gnome-extension/extension.js code)
interact_embed(config/gnome-extension/metadata.json metadata)
file(CONFIGURE OUTPUT extension_files.inc CONTENT "static const char extension_js[] = ${code};
static const char metadata_json[] = ${metadata};\n")
target_include_directories(interactctl PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

if(INTERACT_EMULATE)
    set(sources emulate.c game.c uinput_access.c)
    list(TRANSFORM sources PREPEND emulate/)
    target_sources(interactctl PRIVATE ${sources})
    target_include_directories(interactctl PRIVATE .)
    target_compile_definitions(interactctl PRIVATE INTERACT_EMULATE)
    target_link_libraries(interactctl PRIVATE PkgConfig::INTERACT_EMULATE_DEPENDS)
endif()

if(INTERACT_IMPORT)
    target_sources(interactctl PRIVATE share.c)
    target_link_libraries(interactctl PRIVATE interact_base interact_files interact_import)
endif()
