interact_find_modules(CGLM REQUIRED cglm)
interact_find_modules(JANSSON REQUIRED jansson)
interact_find_modules(XKBCOMMON REQUIRED xkbcommon)
interact_find_modules(UV REQUIRED libuv)

# Each system has its own name for Lua 5.4, and plain "lua" can be any version.
foreach(module lua5.4 lua-5.4 lua54 lua)
    interact_find_modules(LUA ${module}>=5.4 ${module}<5.5)
    if(LUA_FOUND)
        break()
    endif()
endforeach()
if(NOT LUA_FOUND)
    message(FATAL_ERROR "interactd needs Lua 5.4, and no other version will do. pkg-config has no 5.4 "
                        "under the names lua5.4, lua-5.4, lua54 and lua. Install it beside any other "
                        "Lua: the package is liblua5.4-dev on Debian, and lua54 on Arch.")
endif()

include(CheckIPOSupported)
check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELWITHDEBINFO)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ${CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELWITHDEBINFO})

# A module is a folder. It sees the headers of what it USES and of nothing else, which keeps the
# layers apart.
function(interact_module name)
    cmake_parse_arguments(module "" "" "SOURCES;USES;PRIVATE" ${ARGN})
    list(TRANSFORM module_SOURCES PREPEND ${name}/)
    list(TRANSFORM module_USES PREPEND interact_)
    add_library(interact_${name} STATIC ${module_SOURCES})
    target_include_directories(interact_${name} PUBLIC ${name})
    target_link_libraries(interact_${name} PUBLIC ${module_USES} PRIVATE ${module_PRIVATE} m)
endfunction()

interact_module(base
    SOURCES alloc.c failure.c job.c log.c name_map.c pose.c spelling.c stock.c
    PRIVATE interact_values)
target_include_directories(interact_base SYSTEM PUBLIC ${CGLM_INCLUDE_DIRS}) # it is all inline
interact_module(paths
    SOURCES actions.c input_table.c inputs.c output_list.c output_table.c outputs.c path_tree.c
            row_names.c watch_list.c
    USES base values)
interact_module(settings
    SOURCES declared_settings.c edit.c history.c history_record.c ini_file.c ini_values.c layers.c
            line_changes.c player_settings.c problems.c profile_names.c service_settings.c setting.c user_files.c
    USES base
    PRIVATE interact_values)
interact_module(devices
    SOURCES add_ons.c assignment.c copies.c device.c device_rule.c dominance.c mounts.c
            named_inputs.c twins.c
    USES paths settings backend)
interact_module(descriptions
    SOURCES descriptions.c model_match.c model_section.c source_names.c
    USES paths settings backend)
include(descriptions/source_names.cmake)
interact_module(bindings
    SOURCES binding_table.c binding_text.c bindings.c compile.c conflicts.c evaluate.c line_fit.c
            line_key.c options.c remap.c shape.c
    USES paths settings)
interact_module(scene
    SOURCES animation.c branch.c collider.c convex_nearest.c convex_ray.c id_map.c mesh_build.c
            mesh_search.c mesh_table.c motion.c move.c names.c placement.c queries.c scene.c
            sweep.c tree.c
    USES base)
# A fused multiply and add would round the two sides of an edge differently, and let rays through.
target_compile_options(interact_scene PRIVATE -ffp-contract=off -fno-math-errno)
interact_module(haptics
    SOURCES effect.c mixer.c patterns.c
    USES settings)
interact_module(xr
    SOURCES bare_hands.c hand.c one_euro.c simulator.c skeleton.c
    USES paths settings)
interact_module(controls
    SOURCES by_action.c channel.c channel_table.c controls.c description.c grip.c handles.c
            leverage.c travel.c
    USES paths scene settings xr)
interact_module(interaction
    SOURCES caps.c claims.c handling.c hold.c interactor.c keyboard.c keys.c line.c locomotion.c
            motion.c origin.c outputs.c rig.c search.c sources.c
    USES controls scene xr)
interact_module(grasps
    SOURCES axes.c fingers.c grasp.c grasp_choice.c grasp_edit.c grasp_format.c grasp_hand.c
            grasp_library.c grasp_read.c grasp_write.c hand_outputs.c mirror.c rotator.c squeeze.c
            tracked_hand.c
    USES scene xr)
interact_module(script
    SOURCES api.c budget.c costs.c haptic_api.c ordered_pairs.c pattern_cost.c rig_api.c sandbox.c
            script.c setting_api.c user_table.c
    USES haptics interaction paths settings
    PRIVATE PkgConfig::LUA)
interact_module(session
    SOURCES capture.c chores.c device_rules.c doubtful_lines.c feedback.c grasping.c labels.c
            messages.c metadata.c missed_steps.c pick_up.c player.c player_start.c preparation.c presence.c prompt.c
            seating.c session.c session_controls.c session_files.c wiring.c xr_demand.c
    USES bindings devices grasps script xr)
interact_module(service
    SOURCES binding_edits.c binding_view.c desktop_input.c device_outputs.c device_pool.c
            device_use.c exclusive.c file_check.c focus.c gestures.c
            grasp_files.c known_apps.c motors.c player_leds.c profiles.c save.c service.c
    USES session
    PRIVATE PkgConfig::JANSSON)
interact_module(rpc
    SOURCES assignment_methods.c binding_details.c binding_listing.c binding_methods.c
            capture_methods.c connection.c control_methods.c device_methods.c
            device_settings_methods.c edit_review.c errand.c focus_methods.c
            grasp_edit_methods.c grasp_methods.c grasp_task.c haptic_methods.c inbox.c
            input_methods.c inquiry.c mesh_methods.c methods.c move_methods.c outbox.c
            output_methods.c parameters.c path_listing.c path_methods.c ping_methods.c
            profile_methods.c query_methods.c report_feed.c rig_methods.c sandbox_policy.c
            scene_change.c scene_methods.c session_methods.c setting_listing.c settings_methods.c
            space_parameters.c
    USES descriptions service wire)
interact_module(files
    SOURCES files.c
    USES base)
interact_module(host
    SOURCES backend_host.c backend_table.c busy_notices.c config.c description_store.c desktops.c
            display.c file_watch.c host.c jobs.c key_labels.c listener.c peer.c processes.c
            sandbox_name.c user_store.c window_owners.c
    USES files rpc
    PRIVATE interact_backends PkgConfig::UV PkgConfig::XKBCOMMON)

interact_option(INTERACT_SYSTEMD "Socket activation, the watchdog, and following logind" libsystemd)
if(INTERACT_SYSTEMD)
    target_sources(interact_host PRIVATE host/login.c host/supervisor.c host/watchdog.c)
    target_link_libraries(interact_host PRIVATE interact_launch PkgConfig::INTERACT_SYSTEMD_DEPENDS)

    add_executable(interactd-watchdog host/watchdog_child.c)
    target_link_libraries(interactd-watchdog
                          PRIVATE interact_launch PkgConfig::INTERACT_SYSTEMD_DEPENDS)
    add_dependencies(interact_host interactd-watchdog)
    install(TARGETS interactd-watchdog)
else()
    target_sources(interact_host PRIVATE host/without_systemd.c)
endif()

include(base/stock.cmake)

add_executable(interactd main.c)
target_link_libraries(interactd PRIVATE interact_host)
install(TARGETS interactd)
