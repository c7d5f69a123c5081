/* Runs the stages of loading, and holds what they share. */
#include <assimp/cimport.h>
#include <stdlib.h>

#include "loader.h"

bool loader_has(struct loader *loader, const void *memory)
{
    return memory || loader_fail(loader, "no_memory", NULL, "out of memory");
}

void *loader_grow(struct loader *loader, void *list, size_t count, size_t item_size)
{
    if (count == MAX_NODES) {
        loader_fail(loader, "limit", NULL, "it has more than the limit of %d nodes", MAX_NODES);
        return NULL;
    }
    bool is_full = (count & (count - 1)) == 0; /* its room is always a power of two */
    void *grown = is_full ? reallocarray(list, count ? 2 * count : 1, item_size) : list;
    return loader_has(loader, grown) ? grown : NULL;
}

struct source *loader_add_source(struct loader *loader, size_t parent, const char *name,
                                 mat4s parent_from_own)
{
    struct source *sources =
        loader_grow(loader, loader->sources, loader->source_count, sizeof *sources);
    if (!sources)
        return NULL;
    loader->sources = sources;
    struct source *source = &sources[loader->source_count++];
    *source = (struct source){
        .parent = parent,
        .name = name,
        .parent_from_own = parent_from_own,
        .parent_from_pivot = parent_from_own,
        .parent_from_artists_pivot = parent_from_own,
    };
    sources[parent].has_children = true;
    return source;
}

mat4s matrix_from_assimp(const struct aiMatrix4x4 *m)
{
    return (mat4s){{{m->a1, m->b1, m->c1, 0},
                    {m->a2, m->b2, m->c2, 0},
                    {m->a3, m->b3, m->c3, 0},
                    {m->a4, m->b4, m->c4, 1}}};
}

static bool read_sources(struct loader *loader)
{
    if (gltf_recognise(loader))
        return gltf_read(loader);
    if (fbx_recognise(loader))
        return fbx_read(loader);
    return loader_fail(loader, "invalid", NULL,
                       "it is neither glTF nor FBX; export it as .glb, .gltf or .fbx");
}

static void finish(struct loader *loader)
{
    for (size_t i = 0; i < loader->source_count; i++)
        json_decref(loader->sources[i].properties);
    free(loader->sources);
    free(loader->gltf_sources);
    json_decref(loader->sources_named);
    json_decref(loader->gltf);
    aiReleaseImport(loader->scene);
    file_close(loader);
}

interact_model *load_model(const char *path, interact_error **out_error)
{
    interact_model *model = model_create(path, out_error);
    struct loader loader = {.model = model, .out_error = out_error};
    bool loaded = model && file_open(&loader) && read_sources(&loader) &&
                  properties_mark_handles(&loader) && nodes_build(&loader) && meshes_build(&loader);
    if (loaded)
        properties_warn_of_strays(&loader);
    finish(&loader);
    if (loaded)
        return model;
    interact_model_destroy(model);
    return NULL;
}
