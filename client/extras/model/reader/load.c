#include "load.h"

#include <assimp/cimport.h>
#include <stdlib.h>

#include "fbx.h"
#include "file.h"
#include "gltf.h"
#include "knobs.h"
#include "meshes.h"
#include "nodes.h"
#include "properties.h"

static bool read_sources(struct loader *loader)
{
    if (gltf_recognise(loader))
        return gltf_read(loader);
    if (fbx_recognise(loader))
        return fbx_read(loader);
    return loader_fail(loader, "invalid", NULL,
                       "it is neither glTF nor FBX; export it as .glb, .gltf or .fbx");
}

static bool run_stages(struct loader *loader)
{
    if (!file_open(loader) || !read_sources(loader) || !knobs_translate(loader))
        return false;
    if (!properties_mark_handles(loader) || !nodes_build(loader) || !meshes_build(loader))
        return false;
    properties_warn_of_strays(loader);
    return true;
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
    if (!model)
        return NULL;
    struct loader loader = {.model = model, .out_error = out_error};
    bool loaded = run_stages(&loader);
    finish(&loader);
    if (loaded)
        return model;
    interact_model_destroy(model);
    return NULL;
}
