/* The stages of loading. One that returns false has set the error. */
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

    /* What has become of it. */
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

/* load.c */

/* Returns NULL on failure. */
interact_model *load_model(const char *path, interact_error **out_error);

/* Returns whether the memory is there. */
bool loader_has(struct loader *loader, const void *memory);

/* Makes room for one more node or source. Returns the list, or NULL and leaves it. */
void *loader_grow(struct loader *loader, void *list, size_t count, size_t item_size);

/* The last of the sources is then the new one. Its pivots are its own origin and axes. */
struct source *loader_add_source(struct loader *loader, size_t parent, const char *name,
                                 mat4s parent_from_own);

mat4s matrix_from_assimp(const struct aiMatrix4x4 *matrix);

/* file.c */

bool file_open(struct loader *loader);
void file_close(struct loader *loader);

/* Has assimp read the file as one with this extension, whatever its name. */
bool file_import(struct loader *loader, const char *extension);

/* gltf.c and fbx.c: each gives the sources, and the source that a bone of a mesh stands for. */

bool gltf_recognise(const struct loader *loader);
bool gltf_read(struct loader *loader);
size_t gltf_find_bone(const struct loader *loader, const struct source *skinned, size_t index);

bool fbx_recognise(const struct loader *loader);
bool fbx_read(struct loader *loader);
size_t fbx_find_bone(const struct loader *loader, const struct source *skinned,
                     const struct aiBone *bone);

/* The bone's offset matrix, corrected for the versions of assimp that get it wrong. */
mat4s fbx_bone_from_mesh(const struct loader *loader, const struct source *skinned,
                         const struct aiBone *bone);

/* Returns an item of one of the file's lists, or NULL if the index is not one of its own. */
json_t *gltf_item(const struct loader *loader, const char *list, const json_t *index);
const char *gltf_name(const json_t *node); /* never NULL */

/* gltf_features.c */

bool gltf_check_features(struct loader *loader);

/* properties.c */

/* Sets the node's control strings, and changes the traits that it has inherited. */
bool properties_read(struct loader *loader, const struct source *source, struct node *node);
bool properties_mark_handles(struct loader *loader);
void properties_warn_of_strays(struct loader *loader); /* once the nodes are built */

/* nodes.c */

bool nodes_build(struct loader *loader);
mat4s root_from_own(const struct source *source); /* once they are built */

/* Adds a bare node, at its parent and with its parent's traits. Nodes move as more are added. */
struct node *nodes_add(struct loader *loader, size_t parent, const char *name);

/* meshes.c */

bool meshes_build(struct loader *loader);
