/*
 * The state that the passes of loading share. The reader of a format turns the file's nodes into
 * sources, and later passes make the model's nodes and meshes from those. Every function in this
 * folder that fails has set the loader's error.
 */
#pragma once

#include <assimp/scene.h>
#include <jansson.h>

#include "model.h"

/*
 * A node as the file has it. Parents come before their children. The first source is a root that
 * the loader makes up.
 *
 * A matrix called a_from_b takes a point from space b to space a. A source's "own" space is the one
 * that its vertices are in. Its "frame" is the space of the node that a game gets, which has its
 * origin and axes at the "pivot".
 */
struct source {
    size_t parent;
    const char *name;
    json_t *properties;              /* an object, or NULL */
    const struct aiNode *meshes;     /* assimp's node that lists them; NULL for the root */
    const json_t *joints;            /* glTF's: the file's index of each bone of its meshes */
    mat4s parent_from_own;           /* with the file's scale, mirror and shear */
    mat4s parent_from_pivot;         /* where its frame lies */
    mat4s parent_from_artists_pivot; /* as the editor showed it; a control moves about this */
    bool has_children;
    bool is_handle; /* a hand works a control by it */

    /* nodes_build() fills these in. */
    size_t node;
    mat4s frame_from_own; /* scale, mirror and shear, which are baked into its vertices */
    mat4s root_from_frame;
};

struct loader {
    interact_model *model;
    interact_error **out_error;

    const char *bytes; /* the file's, past any byte order mark */
    size_t size;
    const struct aiScene *scene;
    json_t *gltf;           /* NULL for FBX */
    size_t *gltf_sources;   /* for each node of the file, its source's index, or else 0 */
    json_t *sources_named;  /* FBX only: from a name to a list of sources */
    bool is_from_blender;   /* FBX only */
    struct source *sources; /* they move as more are added */
    size_t source_count;
    size_t mesh_count;
    size_t triangle_count;
};

#define loader_fail(loader, ...) model_fail((loader)->model, (loader)->out_error, __VA_ARGS__)

/* Sets the error, and returns false. */
bool loader_out_of_memory(struct loader *loader);

/*
 * Returns the list with room for one more item. On a failure it returns NULL, and the old list
 * stays valid.
 */
void *loader_grow(struct loader *loader, void *list, size_t count, size_t item_size);

/* The last of the sources is then the new one. Its pivots are its own origin and axes. */
struct source *loader_add_source(struct loader *loader, size_t parent, const char *name,
                                 mat4s parent_from_own);

mat4s matrix_from_assimp(const struct aiMatrix4x4 *matrix);

/* Returns the transform from the source's own space to the root's. The nodes must be built. */
mat4s root_from_own(const struct source *source);
