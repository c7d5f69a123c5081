/* The library's copy of the scene that the daemon holds, from which a new daemon gets it. */
#pragma once

#include "saved_meshes.h"

LIST_HEAD(saved_nodes, saved_node);

/* All zeros is an empty scene. */
struct saved_scene {
    struct saved_meshes meshes;
    struct id_index nodes;
    struct saved_nodes roots;
};

/* Each takes the parameters of the method of that name. */
enum save_result saved_scene_set_mesh(struct saved_scene *scene, const msgpack_object *parameters);
enum save_result saved_scene_add(struct saved_scene *scene, const msgpack_object *parameters);
enum save_result saved_scene_update(struct saved_scene *scene, const msgpack_object *parameters);
enum save_result saved_scene_move(struct saved_scene *scene, const msgpack_object *parameters);
enum save_result saved_scene_remove(struct saved_scene *scene, const msgpack_object *parameters);

/* The same for calls that no daemon has accepted yet. A mistake in one costs no other node. */
enum save_result saved_scene_add_unchecked(struct saved_scene *scene,
                                           const msgpack_object *parameters);
enum save_result saved_scene_update_unchecked(struct saved_scene *scene,
                                              const msgpack_object *parameters);

bool saved_scene_has(const struct saved_scene *scene, int64_t id);

/* Writes the calls that build it: meshes, then parents before their children. */
void saved_scene_write(struct saved_scene *scene, struct writer *writer);

void saved_scene_finish(struct saved_scene *scene);
