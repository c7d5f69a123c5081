/*
 * The state that the stages of loading share. The reader of a format turns the file's nodes into
 * sources, and later stages make the model's nodes and meshes from those. Every function in this
 * folder that fails has set the loader's error.
 */
#pragma once

#include <assimp/scene.h>
#include <jansson.h>

#include "model.h"

/*
 * A node as the file has it. Parents come before their children, and the first is a root of ours.
 */
struct source {
    size_t parent;
    const char *name;
    json_t *properties;              /* an object, or NULL */
    const struct aiNode *meshes;     /* NULL for the root */
    const json_t *joints;            /* glTF's: the file's index of each bone of its meshes */
    mat4s parent_from_own;           /* with the file's scale, mirror and shear */
    mat4s parent_from_pivot;         /* the origin and axes of the frame that we give it */
    mat4s parent_from_artists_pivot; /* those that the artist saw, which a control needs */
    bool has_children;
    bool is_handle;

    /* nodes_build() fills these in. */
    size_t node;
    mat4s frame_from_own; /* all that a pose cannot hold, and its vertices take instead */
    mat4s root_from_frame;
};

struct loader {
    interact_model *model;
    interact_error **out_error;

    const char *bytes; /* the file's, past any byte order mark */
    size_t size;
    const struct aiScene *scene;
    json_t *gltf;           /* NULL for FBX */
    size_t *gltf_sources;   /* the source of each of its nodes; the root's for none */
    json_t *sources_named;  /* FBX's: each name has a list of sources */
    bool is_blenders;       /* FBX's: Blender has written it */
    struct source *sources; /* they move as more are added */
    size_t source_count;
    size_t mesh_count;
    size_t triangle_count;
};

#define loader_fail(loader, ...) model_fail((loader)->model, (loader)->out_error, __VA_ARGS__)

/* Sets the error, and returns false. */
bool loader_out_of_memory(struct loader *loader);

/* Makes room for one more node or source. Returns the list, or NULL and leaves it. */
void *loader_grow(struct loader *loader, void *list, size_t count, size_t item_size);

/* The last of the sources is then the new one. Its pivots are its own origin and axes. */
struct source *loader_add_source(struct loader *loader, size_t parent, const char *name,
                                 mat4s parent_from_own);

mat4s matrix_from_assimp(const struct aiMatrix4x4 *matrix);

/* Returns the transform from the source's own space to the root's. The nodes must be built. */
mat4s root_from_own(const struct source *source);
