add_library(interact_example_common STATIC common/text.c)
target_include_directories(interact_example_common PUBLIC common)
target_link_libraries(interact_example_common PUBLIC Interact::interact
                      PkgConfig::INTERACT_EXAMPLES_DEPENDS)

set(sources main.c rebind.c world.c)
list(TRANSFORM sources PREPEND platformer/)
add_executable(interact-example ${sources})
target_link_libraries(interact-example PRIVATE interact_example_common)

pkg_check_modules(CGLM REQUIRED cglm)
set(sources canvas.c help.c main.c physics.c rig_view.c room.c room_view.c shapes.c)
list(TRANSFORM sources PREPEND sandbox/)
add_executable(interact-sandbox ${sources})
target_include_directories(interact-sandbox SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS})
target_link_libraries(interact-sandbox PRIVATE interact_example_common m)
