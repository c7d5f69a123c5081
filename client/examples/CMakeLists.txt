add_library(interact_example_common STATIC common/pictures.c common/text.c)
target_include_directories(interact_example_common PUBLIC common)
target_link_libraries(interact_example_common PUBLIC Interact::interact
                      PkgConfig::INTERACT_EXAMPLES_DEPENDS)

set(sources main.c rebind.c world.c)
list(TRANSFORM sources PREPEND platformer/)
add_executable(interact-example ${sources})
target_link_libraries(interact-example PRIVATE interact_example_common)

interact_find_modules(CGLM REQUIRED cglm)
set(sources avatar_view.c canvas.c hand_view.c help.c list.c main.c physics.c rifle.c room.c
            room_view.c shapes.c)
list(TRANSFORM sources PREPEND sandbox/)
add_executable(interact-sandbox ${sources})
target_include_directories(interact-sandbox SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS})
target_link_libraries(interact-sandbox PRIVATE interact_example_common m)
if(INTERACT_MODEL)
    target_sources(interact-sandbox PRIVATE sandbox/cockpit.c)
    target_compile_definitions(interact-sandbox PRIVATE HAVE_MODELS)
    target_link_libraries(interact-sandbox PRIVATE Interact::model)
    configure_file(sandbox/cockpit.glb ${PROJECT_BINARY_DIR}/share/interact/cockpit.glb COPYONLY)
endif()
