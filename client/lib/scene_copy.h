/* The scene as the daemon holds it, kept for the next one. */
#pragma once

#include "mesh_copy.h"

LIST_HEAD(kept_nodes, kept_node);

/* All zeros is an empty scene. */
struct scene_copy {
    struct mesh_copy meshes;
    struct id_table nodes;
    struct kept_nodes roots;
};

/*
 * Each takes the parameters of the method of that name, and ignores a call that does not fit the
 * scene. False is for want of memory, and then nothing has changed.
 */
bool scene_copy_add(struct scene_copy *copy, const msgpack_object *parameters);
bool scene_copy_update(struct scene_copy *copy, const msgpack_object *parameters);
void scene_copy_move(struct scene_copy *copy, const msgpack_object *parameters);
void scene_copy_remove(struct scene_copy *copy, const msgpack_object *parameters);

bool scene_copy_has(const struct scene_copy *copy, int64_t id);

/* Writes the calls that build it: meshes, then parents before their children. */
void scene_copy_replay(struct scene_copy *copy, struct writer *writer);

void scene_copy_finish(struct scene_copy *copy);
