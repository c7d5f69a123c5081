add_executable(interactctl
    arguments.c bind.c calibrate.c check.c connect.c inspect.c json.c live_view.c main.c output.c
    players.c record.c recording.c replay.c table.c terminal.c wait.c watch.c)
target_link_libraries(interactctl PRIVATE Interact::interact PkgConfig::INTERACT_CTL_DEPENDS m)
install(TARGETS interactctl)
