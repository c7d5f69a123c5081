/*
 * The library's copy of the meshes that the daemon holds. The game can remove a mesh or reuse its
 * id while nodes still have it, so a mesh can outlive its id.
 */
#pragma once

#include <sys/queue.h>

#include "id_index.h"
#include "reader.h"
#include "save_result.h"
#include "writer.h"

struct saved_mesh;

/* All zeros is empty. */
struct saved_meshes {
    struct id_index by_id;        /* those that a new node can have */
    LIST_HEAD(, saved_mesh) list; /* all, with those that have lost their id */
};

/* Takes the parameters of scene.mesh. */
enum save_result saved_meshes_set(struct saved_meshes *meshes, const msgpack_object *parameters);

struct saved_mesh *saved_meshes_find(const struct saved_meshes *meshes, int64_t id);

/* A mesh lasts while it has an id or is held. Both accept NULL. */
void saved_mesh_hold(struct saved_mesh *mesh);
void saved_mesh_release(struct saved_mesh *mesh);

/*
 * The first writes every mesh, and lends an unused id to each that has lost its own, so that nodes
 * can be added with it. After the nodes, the second writes the calls that remove those ids.
 */
void saved_meshes_write(struct saved_meshes *meshes, struct writer *writer);
void saved_meshes_write_removals(const struct saved_meshes *meshes, struct writer *writer);
int64_t saved_mesh_id(const struct saved_mesh *mesh);

void saved_meshes_finish(struct saved_meshes *meshes);
