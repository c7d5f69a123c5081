interact_find_modules(XKBCOMMON REQUIRED xkbcommon)
interact_find_modules(UV REQUIRED libuv>=1.9)
find_package(Threads REQUIRED)

interact_module(host
    SOURCES backend_host.c backend_table.c batteries.c busy_notices.c config.c description_store.c
            desktops.c display.c display_search.c entry_names.c file_watch.c held_nodes.c host.c
            jobs.c key_labels.c listener.c log_file.c loop.c pacing.c pad_readers.c
            password_prompt.c peer.c power_supply.c processes.c program_reader.c sandbox_name.c
            text_console.c user_store.c window_list.c window_owners.c
    USES backend base descriptions devices disk emulation files games ini launch rpc service
         session settings stages values wire
    NEEDS interact_backends PkgConfig::UV PkgConfig::XKBCOMMON Threads::Threads)

interact_option(INTERACT_SYSTEMD "Socket activation, the watchdog, and following logind" libsystemd)
add_executable(interactd-watchdog guarded_files.c watchdog_child.c)
target_link_libraries(interactd-watchdog PRIVATE interact_backend interact_launch)
add_dependencies(interact_host interactd-watchdog)
target_sources(interact_host PRIVATE watchdog.c)
install(TARGETS interactd-watchdog)
if(INTERACT_SYSTEMD)
    target_sources(interact_host PRIVATE login.c supervisor.c)
    target_link_libraries(interact_host PRIVATE PkgConfig::INTERACT_SYSTEMD_DEPENDS)
    target_sources(interactd-watchdog PRIVATE supervisor.c)
    target_link_libraries(interactd-watchdog PRIVATE PkgConfig::INTERACT_SYSTEMD_DEPENDS)
else()
    target_sources(interact_host PRIVATE login_without_systemd.c supervisor_without_systemd.c)
    target_sources(interactd-watchdog PRIVATE supervisor_without_systemd.c)
endif()

if(INTERACT_UINPUT)
    target_sources(interact_host PRIVATE virtual_host.c)
    target_link_libraries(interact_host PRIVATE interact_uinput)
else()
    target_sources(interact_host PRIVATE without_uinput.c)
endif()
