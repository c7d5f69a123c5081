add_library(interact_openxr_objects OBJECT actions.c devices.c focus.c haptics.c report.c session.c)
target_include_directories(interact_openxr_objects PUBLIC ${PROJECT_SOURCE_DIR}/client/include)
target_link_libraries(interact_openxr_objects PUBLIC interact_values PkgConfig::INTERACT_OPENXR_DEPENDS m)

add_library(interact_openxr SHARED)
add_library(Interact::openxr ALIAS interact_openxr)
target_link_libraries(interact_openxr PRIVATE interact_openxr_objects PUBLIC interact)
set(map ${CMAKE_CURRENT_SOURCE_DIR}/interact-openxr.map)
target_link_options(interact_openxr PRIVATE LINKER:--version-script=${map})
set_target_properties(interact_openxr PROPERTIES OUTPUT_NAME interact-openxr EXPORT_NAME openxr
                      VERSION ${PROJECT_VERSION} SOVERSION 0 LINK_DEPENDS ${map}
                      INSTALL_RPATH $ORIGIN)
install(TARGETS interact_openxr EXPORT Interact)
