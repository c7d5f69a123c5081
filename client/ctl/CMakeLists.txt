add_executable(interactctl
    arguments.c connect.c inspect.c json.c live_view.c main.c output.c record.c recording.c replay.c
    table.c wait.c watch.c)
target_link_libraries(interactctl PRIVATE Interact::interact PkgConfig::INTERACT_CTL_DEPENDS m)
install(TARGETS interactctl)
