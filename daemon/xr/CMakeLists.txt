interact_find_modules(CGLM REQUIRED cglm)

add_subdirectory(pose)
add_subdirectory(tracking)
add_subdirectory(scene)
add_subdirectory(controls)
add_subdirectory(interaction)
add_subdirectory(grasps)
