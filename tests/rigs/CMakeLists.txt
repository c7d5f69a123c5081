add_executable(counting-game counting_game.c)
target_link_libraries(counting-game PRIVATE Interact::interact)

if(INTERACT_BACKEND_X11 AND INTERACT_EXAMPLES)
    pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)
    add_executable(printing-window printing_window.c)
    target_link_libraries(printing-window PRIVATE Interact::interact PkgConfig::SDL2)
    interact_python_test(x11)
endif()
if(INTERACT_BACKEND_X11 AND INTERACT_BACKEND_EVDEV AND INTERACT_BACKEND_SDL)
    interact_python_test(kernel ${CMAKE_CURRENT_SOURCE_DIR}/in-kernel-rig ${PROJECT_BINARY_DIR}/rig)
    set_tests_properties(kernel PROPERTIES LABELS rig RUN_SERIAL TRUE)
    if(INTERACT_SYSTEMD)
        interact_python_test(systemd env RIG_SYSTEMD=1 ${CMAKE_CURRENT_SOURCE_DIR}/in-kernel-rig
                             ${PROJECT_BINARY_DIR}/rig)
        add_test(NAME package COMMAND ${CMAKE_CPACK_COMMAND} -B ${PROJECT_BINARY_DIR}/rig-package
                 -D CPACK_DEBIAN_FILE_NAME=interact.deb WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
        set_tests_properties(package PROPERTIES LABELS rig FIXTURES_SETUP package)
        set_tests_properties(systemd PROPERTIES LABELS rig RUN_SERIAL TRUE
                             FIXTURES_REQUIRED package)
    endif()
endif()
