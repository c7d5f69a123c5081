# The files that doctor points to lie beside the programs in a build too.
foreach(file udev/70-interact-cursors.rules udev/70-interact-pedals.rules
             udev/70-interact-keyboards.rules udev/70-interact-pads.rules udev/70-interact-uinput.rules)
    configure_file(${file} ${PROJECT_BINARY_DIR}/share/interact/${file} COPYONLY)
endforeach()
if(INTERACT_DAEMON)
    install(DIRECTORY autostart udev DESTINATION ${CMAKE_INSTALL_DATADIR}/interact)
    install(DIRECTORY ../scripts/examples DESTINATION ${CMAKE_INSTALL_DATADIR}/interact)
    install(FILES systemd/interactd.service systemd/interactd.socket DESTINATION lib/systemd/user)
endif()
if(INTERACT_CTL)
    install(FILES completion/interactctl
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Interact)
write_basic_package_version_file(InteractConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT Interact NAMESPACE Interact:: FILE InteractConfig.cmake
        DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/InteractConfigVersion.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN INTERACT_STATIC_LIBRARIES " " private_libraries)
list(JOIN INTERACT_EMBEDDED_LIBRARIES " " embedded_libraries)
foreach(name interact interact-embedded interact-model interact-openxr)
    string(REPLACE - _ target ${name})
    if(TARGET ${target})
        configure_file(package/${name}.pc.in ${name}.pc @ONLY)
        install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
    endif()
endforeach()
