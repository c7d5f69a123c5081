add_library(interact_model_common STATIC model.c transfer.c)
target_include_directories(interact_model_common PUBLIC .)
target_include_directories(interact_model_common SYSTEM PUBLIC ${INTERACT_MODEL_DEPENDS_INCLUDE_DIRS})
target_link_libraries(interact_model_common PUBLIC interact m)

set(sources fbx.c fbx_bones.c file.c gltf.c gltf_features.c gltf_json.c hand_bones.c hand_motion.c
            knobs.c load.c loader.c meshes.c nodes.c properties.c property_text.c skin.c soup.c)
list(TRANSFORM sources PREPEND reader/)
add_library(interact_model_loader STATIC ${sources})
target_include_directories(interact_model_loader PUBLIC reader)
target_link_libraries(interact_model_loader PUBLIC interact_model_common interact_values
                      PkgConfig::INTERACT_MODEL_DEPENDS)

# Only the library runs it, and finds it in its own folder.
add_executable(interact-model-reader reader/main.c)
target_link_libraries(interact-model-reader PRIVATE interact_model_loader interact_model_common)
set_target_properties(interact-model-reader PROPERTIES INSTALL_RPATH $ORIGIN
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
install(TARGETS interact-model-reader DESTINATION ${CMAKE_INSTALL_LIBDIR})

add_library(interact_model SHARED access.c child.c grasp.c scene.c)
add_library(Interact::model ALIAS interact_model)
add_dependencies(interact_model interact-model-reader)
target_link_libraries(interact_model PRIVATE interact_model_common ${CMAKE_DL_LIBS} PUBLIC interact)
set(map ${CMAKE_CURRENT_SOURCE_DIR}/interact-model.map)
target_link_options(interact_model PRIVATE LINKER:--version-script=${map} LINKER:--as-needed)
set_target_properties(interact_model PROPERTIES OUTPUT_NAME interact-model EXPORT_NAME model
                      VERSION ${PROJECT_VERSION} SOVERSION 0 LINK_DEPENDS ${map}
                      INSTALL_RPATH $ORIGIN)
install(TARGETS interact_model EXPORT Interact)
