/*
 * libinteract-model: makes a glTF or FBX file part of the scene, with its hierarchy, its colliders,
 * its roles and its controls. Whatever the file's units and axes, a model is in metres with +Y up.
 *
 * It prints nothing and never exits. Any thread may load a model.
 */
#ifndef INTERACT_MODEL_H
#define INTERACT_MODEL_H

#include "interact_scene.h"

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

typedef struct interact_model interact_model;

/*
 * Waits for a child process, interact-model-reader from the library's folder, so that no file can
 * crash the game. Returns NULL on failure. The error names the file, and any node at fault.
 */
interact_model *interact_model_load(const char *path, interact_error **out_error);

/* Accepts NULL. What was added to a scene stays there. */
void interact_model_destroy(interact_model *model);

/* What is likely a mistake in the file, such as a handle that is missing. NULL past the last. */
const char *interact_model_warning(const interact_model *model, size_t index);

/* Ids */

/*
 * A model takes this many ids in a row, both among nodes and among meshes. The first is its root: a
 * bare node from which all others hang. Parents come before their children.
 */
size_t interact_model_node_count(const interact_model *model);

/* The first id is 1 until set. Change it to add the model again. Fails if the ids do not fit. */
bool interact_model_set_first_id(interact_model *model, int64_t id);

/* Returns the id of the first node with that name, or 0. */
int64_t interact_model_find(const interact_model *model, const char *name);

/* The scene */

/*
 * Waits. Puts the root at a pose within a parent, which may be 0. After a failure, such as a wrong
 * control string, none of the model's nodes is in the scene. To take it out, remove its root.
 */
bool interact_model_add(const interact_model *model, interact_client *client, int64_t parent,
                        interact_pose pose, interact_error **out_error);

/*
 * Returns the parameters of scene.add for a node, such as "name", "parent" and "control", for the
 * caller to destroy. A mesh has the id of the first node that collides with it. Returns NULL
 * without memory, and for an id that is not the model's.
 */
interact_data *interact_model_describe(const interact_model *model, int64_t id);

/* Drawing. For a node without a mesh, the first three give NULL and a count of 0. */

/* x, y and z of each vertex, in the node's frame. */
const float *interact_model_vertices(const interact_model *model, int64_t id, size_t *out_count);

/* Three indices for each. They run anticlockwise from outside, unless the node's matrix mirrors. */
const uint32_t *interact_model_triangles(const interact_model *model, int64_t id,
                                         size_t *out_count);

/* For each triangle, the base colour of its material, as 0xrrggbb in sRGB. */
const uint32_t *interact_model_colors(const interact_model *model, int64_t id);

/*
 * The matrix from a node's frame to the root's, column by column, with the controls as they stood
 * at the client's last poll; or with a NULL client, as the file has them. The first time that it
 * meets a control it waits, as interact_find() does.
 */
void interact_model_matrix(const interact_model *model, interact_client *client, int64_t id,
                           float out_matrix[16]);

/* Grasps */

/*
 * Reads a closing hand from a glTF file, in the same way. Returns the "bones" and "bone_axis" of
 * the method grasp.new, with that many steps, for the caller to destroy; or NULL on failure. The
 * animation may be NULL if there is only one. The hand is "left" or "right"; or NULL for the only
 * one, or else the right.
 */
interact_data *interact_model_read_grasp(const char *path, const char *animation, const char *hand,
                                         int steps, interact_error **out_error);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
