#include "gltf_features.h"

#include <string.h>

#include "gltf_json.h"

enum {
    FLOAT = 5126 /* a componentType */
};

static bool lists(const struct loader *loader, const char *list, const char *part)
{
    const json_t *names = json_object_get(loader->gltf, list);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (name && strstr(name, part))
            return true;
    }
    return false;
}

static bool is_packed(const struct loader *loader, const json_t *primitive, const char *attribute)
{
    const json_t *accessor = gltf_item(
        loader, "accessors", json_object_get(json_object_get(primitive, "attributes"), attribute));
    return accessor && json_integer_value(json_object_get(accessor, "componentType")) != FLOAT;
}

static bool has_packed_vertices(const struct loader *loader)
{
    const json_t *meshes = json_object_get(loader->gltf, "meshes");
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, i), "primitives");
        for (size_t j = 0; j < json_array_size(primitives); j++) {
            if (is_packed(loader, json_array_get(primitives, j), "POSITION") ||
                is_packed(loader, json_array_get(primitives, j), "WEIGHTS_0"))
                return true;
        }
    }
    return false;
}

/* glTF lets a skin leave these matrices out, but assimp then reads what is not there. */
static bool check_skins(struct loader *loader)
{
    const json_t *nodes = json_object_get(loader->gltf, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        const json_t *skin = gltf_item(loader, "skins", json_object_get(node, "skin"));
        const json_t *matrices =
            gltf_item(loader, "accessors", json_object_get(skin, "inverseBindMatrices"));
        json_int_t needed = (json_int_t)json_array_size(json_object_get(skin, "joints"));
        if (skin &&
            (needed == 0 || json_integer_value(json_object_get(matrices, "count")) < needed))
            return loader_fail(loader, "invalid", gltf_name(node),
                               "its skin needs joints, and inverseBindMatrices for each");
    }
    return true;
}

bool gltf_check_features(struct loader *loader)
{
    if (lists(loader, "extensionsRequired", "_meshopt_compression") || has_packed_vertices(loader))
        return loader_fail(loader, "invalid", NULL,
                           "its vertices are quantised or compressed with meshopt; export it "
                           "with positions and weights as floats");
    if (lists(loader, "extensionsUsed", "EXT_mesh_gpu_instancing"))
        model_warn(loader->model, NULL, "its GPU instances are left out; export them as nodes");
    return check_skins(loader);
}
