add_executable(interact-write-icons main.c)
target_link_libraries(interact-write-icons PRIVATE Interact::interact)

# They are written when the table changes. The folder is emptied first, since a name may be gone.
set(folder ${PROJECT_BINARY_DIR}/share/interact/icons)
add_custom_command(OUTPUT ${folder}/button.svg
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND ${CMAKE_COMMAND} -E chdir ${folder} $<TARGET_FILE:interact-write-icons>
    DEPENDS interact-write-icons
    COMMENT "Writing the icons as SVG"
    VERBATIM)
add_custom_target(interact_svg_icons ALL DEPENDS ${folder}/button.svg)
install(DIRECTORY ${folder} DESTINATION ${CMAKE_INSTALL_DATADIR}/interact)
