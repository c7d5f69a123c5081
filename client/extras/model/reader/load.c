#include "load.h"

#include <assimp/cimport.h>
#include <stdlib.h>

#include "fbx.h"
#include "file.h"
#include "gltf.h"
#include "hand_motion.h"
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

static bool read_hand(struct loader *loader, const struct hand_request *request)
{
    if (!file_open(loader))
        return false;
    if (!gltf_recognise(loader))
        return loader_fail(loader, "invalid", NULL, "it is not glTF; export it as .glb or .gltf");
    return gltf_read(loader) && hand_motion_read(loader, request);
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

/* The request is NULL for a whole model. */
static interact_model *load(const char *path, const struct hand_request *request,
                            interact_error **out_error)
{
    interact_model *model = model_create(path, out_error);
    if (!model)
        return NULL;
    struct loader loader = {.model = model, .out_error = out_error};
    bool loaded = request ? read_hand(&loader, request) : run_stages(&loader);
    finish(&loader);
    if (loaded)
        return model;
    interact_model_destroy(model);
    return NULL;
}

interact_model *load_model(const char *path, interact_error **out_error)
{
    return load(path, NULL, out_error);
}

interact_model *load_hand(const char *path, const struct hand_request *request,
                          interact_error **out_error)
{
    return load(path, request, out_error);
}
