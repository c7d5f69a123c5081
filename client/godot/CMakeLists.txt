# The build folder gets a whole addons/interact, ready to copy into a project.
set(addon ${PROJECT_BINARY_DIR}/addons/interact)

add_library(interact-godot MODULE
    extension/data.c extension/functions.c extension/godot.c extension/main.c)
target_link_libraries(interact-godot PRIVATE Interact::embedded)
target_link_options(interact-godot PRIVATE LINKER:--exclude-libs,ALL)

# interact.gdextension names a library for each system and processor, in Godot's words.
string(REPLACE aarch64 arm64 processor ${CMAKE_SYSTEM_PROCESSOR})
string(REPLACE AMD64 x86_64 processor ${processor})
set_target_properties(interact-godot PROPERTIES PREFIX "" OUTPUT_NAME interact-${processor}
                      LIBRARY_OUTPUT_DIRECTORY ${addon}/bin)

file(GLOB files CONFIGURE_DEPENDS interact/*)
list(FILTER files EXCLUDE REGEX "/plugin\\.cfg$")
configure_file(interact/plugin.cfg ${addon}/plugin.cfg @ONLY)
foreach(file IN LISTS files)
    get_filename_component(name ${file} NAME)
    configure_file(${file} ${addon}/${name} COPYONLY)
endforeach()

set(destination ${CMAKE_INSTALL_DATADIR}/interact/godot/addons/interact)
install(FILES ${files} ${addon}/plugin.cfg DESTINATION ${destination})
install(TARGETS interact-godot DESTINATION ${destination}/bin)
