#include "gltf.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

#include "file.h"
#include "gltf_features.h"
#include "gltf_json.h"

/* Offsets in a .glb file. */
enum {
    GLB_SIZE = 8,
    GLB_JSON_SIZE = 12,
    GLB_JSON = 20,
};

static const char BLENDER[] = "Khronos glTF Blender I/O";

/* Its exporter puts +Y up by turning the axes of every object, though not those of a bone. */
static const mat4s EXPORTED_FROM_BLENDERS = {
    {{1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}}};

struct mark {
    size_t parent; /* its index plus 1, or 0 */
    bool is_bone;
};

static bool is_binary(const struct loader *loader)
{
    return strncmp(loader->bytes, "glTF", strlen("glTF")) == 0;
}

bool gltf_recognise(const struct loader *loader)
{
    return is_binary(loader) || loader->bytes[strspn(loader->bytes, " \t\r\n")] == '{';
}

static size_t word_at(const struct loader *loader, size_t offset)
{
    uint32_t word;
    memcpy(&word, loader->bytes + offset, sizeof word);
    return le32toh(word);
}

static const char *asset_text(const struct loader *loader, const char *key)
{
    return gltf_text(json_object_get(loader->gltf, "asset"), key);
}

static bool parse(struct loader *loader)
{
    size_t start = 0;
    size_t size = loader->size;
    if (is_binary(loader)) {
        if (size < GLB_JSON || size < word_at(loader, GLB_SIZE) ||
            size - GLB_JSON < word_at(loader, GLB_JSON_SIZE))
            return loader_fail(loader, "invalid", NULL, "it is cut short, after %zu bytes", size);
        start = GLB_JSON;
        size = word_at(loader, GLB_JSON_SIZE);
    }
    json_error_t syntax;
    loader->gltf =
        json_loadb(loader->bytes + start, size, JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &syntax);
    if (!loader->gltf)
        return loader_fail(loader, "invalid", NULL, "line %d, column %d of its JSON: %s",
                           syntax.line, syntax.column, syntax.text);
    if (asset_text(loader, "version")[0] != '2')
        return loader_fail(loader, "invalid", NULL, "it is not glTF of version 2");
    return true;
}

/* Fails if the nodes do not form a tree, or if it is too deep. */
static bool mark_parents(struct loader *loader, const json_t *nodes, struct mark *marks)
{
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *children = json_object_get(json_array_get(nodes, i), "children");
        for (size_t j = 0; j < json_array_size(children); j++) {
            const json_t *child = json_array_get(children, j);
            if (!gltf_item(loader, "nodes", child) || marks[json_integer_value(child)].parent)
                return loader_fail(loader, "invalid", gltf_name(json_array_get(nodes, i)),
                                   "one of its children is missing, or has two parents");
            marks[json_integer_value(child)].parent = i + 1;
        }
    }
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        int depth = 1;
        for (size_t at = i + 1; at && depth <= MAX_DEPTH; at = marks[at - 1].parent)
            depth++;
        if (depth > MAX_DEPTH)
            return loader_fail(loader, "limit", gltf_name(json_array_get(nodes, i)),
                               "it is its own ancestor, or deeper than the limit of %d", MAX_DEPTH);
    }
    return true;
}

static void mark_bones(const struct loader *loader, struct mark *marks)
{
    const json_t *skins = json_object_get(loader->gltf, "skins");
    for (size_t i = 0; i < json_array_size(skins); i++) {
        const json_t *joints = json_object_get(json_array_get(skins, i), "joints");
        for (size_t j = 0; j < json_array_size(joints); j++) {
            if (gltf_item(loader, "nodes", json_array_get(joints, j)))
                marks[json_integer_value(json_array_get(joints, j))].is_bone = true;
        }
    }
}

/* Goes through a list of the file's nodes and assimp's list of the same. */
static bool add_sources(struct loader *loader, const struct mark *marks, size_t parent,
                        const json_t *indices, struct aiNode *const *imported, size_t count)
{
    bool by_blender = strncmp(asset_text(loader, "generator"), BLENDER, strlen(BLENDER)) == 0;
    for (size_t i = 0; i < count; i++) {
        const json_t *node = gltf_item(loader, "nodes", json_array_get(indices, i));
        size_t index = (size_t)json_integer_value(json_array_get(indices, i));
        if (!node || loader->gltf_sources[index] != ROOT)
            return loader_fail(loader, "invalid", NULL, "its scene lacks a node, or has one twice");
        loader->gltf_sources[index] = loader->source_count;
        mat4s matrix = matrix_from_assimp(&imported[i]->mTransformation);
        struct source *source = loader_add_source(loader, parent, gltf_name(node), matrix);
        if (!source)
            return false;
        source->properties = json_incref(json_object_get(node, "extras"));
        source->meshes = imported[i];
        source->has_children = marks[index].is_bone; /* it may get pieces of a skin */
        source->joints =
            json_object_get(gltf_item(loader, "skins", json_object_get(node, "skin")), "joints");
        if (by_blender && !marks[index].is_bone)
            source->parent_from_artists_pivot = glms_mat4_mul(matrix, EXPORTED_FROM_BLENDERS);
        if (!add_sources(loader, marks, loader->source_count - 1, json_object_get(node, "children"),
                         imported[i]->mChildren, imported[i]->mNumChildren))
            return false;
    }
    return true;
}

static bool read_scene(struct loader *loader, const struct mark *marks)
{
    size_t chosen = (size_t)json_integer_value(json_object_get(loader->gltf, "scene"));
    const json_t *scene = json_array_get(json_object_get(loader->gltf, "scenes"), chosen);
    const json_t *tops = json_object_get(scene, "nodes");
    if (json_array_size(tops) == 0)
        return loader_fail(loader, "invalid", NULL, "it has no scene, or one without nodes");
    const char *extension = is_binary(loader) ? "glb" : "gltf";
    if (!file_import(loader, extension))
        return false;
    if (!loader_add_source(loader, ROOT, "", GLMS_MAT4_IDENTITY))
        return false;

    /* assimp adds a root of its own only if the scene has several nodes at the top. */
    struct aiNode *const *root = &loader->scene->mRootNode;
    if (json_array_size(tops) == 1)
        return add_sources(loader, marks, ROOT, tops, root, 1);
    return add_sources(loader, marks, ROOT, tops, (*root)->mChildren, (*root)->mNumChildren);
}

static bool read_nodes(struct loader *loader, const json_t *nodes, struct mark *marks)
{
    if (!marks || !loader->gltf_sources)
        return loader_out_of_memory(loader);
    if (!mark_parents(loader, nodes, marks) || !gltf_check_features(loader))
        return false;
    mark_bones(loader, marks);
    return read_scene(loader, marks);
}

bool gltf_read(struct loader *loader)
{
    if (!parse(loader))
        return false;
    const json_t *nodes = json_object_get(loader->gltf, "nodes");
    size_t count = json_array_size(nodes);
    if (count >= MAX_NODES)
        return loader_fail(loader, "limit", NULL, "it has more than the limit of %d nodes",
                           MAX_NODES);
    struct mark *marks = calloc(count + 1, sizeof *marks);
    loader->gltf_sources = calloc(count + 1, sizeof *loader->gltf_sources);
    bool read = read_nodes(loader, nodes, marks);
    free(marks);
    return read;
}

size_t gltf_find_bone(const struct loader *loader, const struct source *skinned, size_t index)
{
    const json_t *joint = json_array_get(skinned->joints, index);
    if (!gltf_item(loader, "nodes", joint))
        return ROOT;
    return loader->gltf_sources[json_integer_value(joint)];
}
