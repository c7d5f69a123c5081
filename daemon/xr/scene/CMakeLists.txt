interact_module(scene
    SOURCES animation.c branch.c collider.c cone.c convex_nearest.c convex_ray.c id_map.c
            mesh_build.c mesh_search.c mesh_table.c motion.c move.c names.c placement.c queries.c
            scene.c scene_node.c sweep.c tree.c wholes.c
    USES base jobs pose)

# A fused multiply and add would round the two sides of an edge differently, and let rays through.
target_compile_options(interact_scene PRIVATE -ffp-contract=off -fno-math-errno)

# The compiler would load two doubles at once just after storing them one by one, which stalls.
target_compile_options(interact_scene PRIVATE -fno-tree-slp-vectorize)
