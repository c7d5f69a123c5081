#include "fbx.h"

#include <assimp/commonMetaData.h>
#include <assimp/version.h>
#include <math.h>
#include <string.h>

#include "fbx_bones.h"
#include "file.h"

enum {
    HEADER_REACH = 4096 /* bytes, since a text file may start with comments */
};

static const float METRES_A_CENTIMETRE = 0.01F;

/*
 * assimp spreads a node with pivots over a chain of helpers, named after it and their step. The
 * node turns about where the chain has got to when it comes to one of these steps.
 */
static const char HELPER[] = "_$AssimpFbx$_";
static const char *const steps_past_pivot[] = {"RotationPivotInverse", "GeometricTranslation",
                                               "GeometricRotation", "GeometricScaling"};

struct chain {
    size_t parent;
    mat4s parent_from_here;
    mat4s parent_from_pivot;
    bool has_pivot;
};

bool fbx_recognise(const struct loader *loader)
{
    static const char header[] = "FBXHeaderExtension";
    if (strncmp(loader->bytes, "Kaydara FBX", strlen("Kaydara FBX")) == 0)
        return true;
    size_t size = loader->size;
    if (size > HEADER_REACH)
        size = HEADER_REACH;
    return memmem(loader->bytes, size, header, strlen(header)) != NULL;
}

static json_t *value_to_json(const struct aiMetadataEntry *entry)
{
    switch (entry->mType) {
    case AI_AISTRING:
        return json_string_nocheck(((const struct aiString *)entry->mData)->data);
    case AI_BOOL:
        return json_boolean(*(const bool *)entry->mData);
    case AI_INT32:
        return json_integer(*(const int32_t *)entry->mData);
    case AI_FLOAT:
        if (!isfinite(*(const float *)entry->mData))
            return json_null();
        return json_real(*(const float *)entry->mData);
    default:
        return json_null();
    }
}

/* So that both formats have their properties in one form. Returns NULL without memory. */
static json_t *metadata_to_json(const struct aiMetadata *metadata)
{
    json_t *object = json_object();
    for (unsigned i = 0; object && metadata && i < metadata->mNumProperties; i++) {
        if (metadata->mValues[i].mData &&
            json_object_set_new_nocheck(object, metadata->mKeys[i].data,
                                        value_to_json(&metadata->mValues[i])) != 0) {
            json_decref(object);
            return NULL;
        }
    }
    return object;
}

static bool add_root(struct loader *loader, const json_t *settings)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    float unit = (float)json_number_value(json_object_get(settings, "UnitScaleFactor")) *
                 METRES_A_CENTIMETRE;
    mat4s root_from_file = {.m33 = 1};
    unsigned used = 0;
    for (int ours = 0; ours < 3; ours++) {
        json_int_t theirs = json_integer_value(json_object_get(settings, keys[ours][0]));
        if (theirs < 0 || theirs > 2)
            break;
        bool reversed = json_integer_value(json_object_get(settings, keys[ours][1])) < 0;
        root_from_file.raw[theirs][ours] = reversed ? -unit : unit;
        used |= 1U << theirs;
    }
    if (used != 7 || unit <= 0)
        return loader_fail(loader, "invalid", NULL, "its unit or its axes make no sense");
    return loader_add_source(loader, ROOT, "", root_from_file);
}

static bool is_past_pivot(const char *step)
{
    for (size_t i = 0; i < sizeof steps_past_pivot / sizeof *steps_past_pivot; i++) {
        if (strcmp(step, steps_past_pivot[i]) == 0)
            return true;
    }
    return false;
}

static bool index_name(struct loader *loader, const char *name, size_t source)
{
    if (!json_object_get(loader->sources_named, name))
        json_object_set_new_nocheck(loader->sources_named, name, json_array());
    json_t *sources = json_object_get(loader->sources_named, name);
    if (json_array_append_new(sources, json_integer((json_int_t)source)) != 0)
        return loader_out_of_memory(loader);
    return true;
}

static bool add_source(struct loader *loader, const struct aiNode *node, const struct chain *chain)
{
    struct source *source =
        loader_add_source(loader, chain->parent, node->mName.data, chain->parent_from_here);
    if (!source)
        return false;
    if (chain->has_pivot)
        source->parent_from_artists_pivot = source->parent_from_pivot = chain->parent_from_pivot;
    source->meshes = node;
    source->properties = metadata_to_json(node->mMetaData);
    if (!source->properties)
        return loader_out_of_memory(loader);
    return index_name(loader, source->name, loader->source_count - 1);
}

static bool add_children(struct loader *loader, const struct aiNode *node,
                         const struct chain *above)
{
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        const struct aiNode *child = node->mChildren[i];
        const char *helper = strstr(child->mName.data, HELPER);
        struct chain chain = *above;
        if (helper && !chain.has_pivot && is_past_pivot(helper + strlen(HELPER))) {
            chain.parent_from_pivot = chain.parent_from_here;
            chain.has_pivot = true;
        }
        chain.parent_from_here =
            glms_mat4_mul(chain.parent_from_here, matrix_from_assimp(&child->mTransformation));
        if (!helper) {
            if (!add_source(loader, child, &chain))
                return false;
            chain = (struct chain){.parent = loader->source_count - 1,
                                   .parent_from_here = GLMS_MAT4_IDENTITY_INIT};
        }
        if (!add_children(loader, child, &chain))
            return false;
    }
    return true;
}

static bool add_sources(struct loader *loader, const json_t *settings)
{
    const char *writer = json_string_value(json_object_get(settings, AI_METADATA_SOURCE_GENERATOR));
    loader->is_from_blender = writer && strncmp(writer, "Blender", strlen("Blender")) == 0;
    loader->sources_named = json_object();
    if (!loader->sources_named)
        return loader_out_of_memory(loader);
    if (!add_root(loader, settings))
        return false;
    struct chain top = {.parent_from_here = GLMS_MAT4_IDENTITY_INIT};
    return add_children(loader, loader->scene->mRootNode, &top);
}

bool fbx_read(struct loader *loader)
{
    if (!file_import(loader, "fbx"))
        return false;
    json_t *settings = metadata_to_json(loader->scene->mMetaData);
    if (!settings)
        return loader_out_of_memory(loader);
    bool read = add_sources(loader, settings) && fbx_bones_add_properties(loader);
    json_decref(settings);
    return read;
}

/* True for a helper above the node that it is named after. Those below undo a geometric step. */
static bool is_leading_helper(const struct aiNode *node)
{
    const char *helper = strstr(node->mName.data, HELPER);
    return helper && !(strstr(helper, "Geometric") && strstr(helper, "Inverse"));
}

static mat4s file_from_own(const struct loader *loader, const struct source *source)
{
    mat4s file_from_root = glms_mat4_inv(root_from_own(&loader->sources[ROOT]));
    return glms_mat4_mul(file_from_root, root_from_own(source));
}

/* What assimp 5.4 takes for a mesh's place in the file: the local transform of the node above. */
static mat4s mistaken_place(const struct loader *loader, const struct source *skinned)
{
    const struct aiNode *above = skinned->meshes->mParent;
    while (is_leading_helper(above))
        above = above->mParent;
    if (above == loader->scene->mRootNode)
        return GLMS_MAT4_IDENTITY;
    return matrix_from_assimp(&above->mTransformation);
}

/*
 * Up to 5.3, assimp passes on the file's own matrix. Later versions work one out from the place of
 * the mesh, so the place that they have assumed is taken out here and the true one is put in.
 */
mat4s fbx_bone_from_mesh(const struct loader *loader, const struct source *skinned,
                         const struct aiBone *bone)
{
    mat4s given = matrix_from_assimp(&bone->mOffsetMatrix);
    unsigned version = aiGetVersionMajor() * 100 + aiGetVersionMinor();
    if (version < 504)
        return given;

    mat4s file_from_mesh = file_from_own(loader, skinned);
    mat4s assumed = file_from_mesh;
    if (version == 504)
        assumed = mistaken_place(loader, skinned);
    /* Blender writes a skinned mesh's place in the world as its local one, under any parent. */
    if (loader->is_from_blender)
        file_from_mesh = skinned->parent_from_own;
    mat4s bone_from_file = glms_mat4_mul(given, glms_mat4_inv(assumed));
    return glms_mat4_mul(bone_from_file, file_from_mesh);
}

static float distance_between(mat4s a, mat4s b)
{
    float sum = 0;
    for (int i = 0; i < 4; i++)
        sum += glms_vec4_distance(a.col[i], b.col[i]);
    return sum;
}

/*
 * assimp gives only a name, which a bone may share with an object or a bone of another armature.
 * The right one puts the mesh nearest to where its own node does.
 */
size_t fbx_find_bone(const struct loader *loader, const struct source *skinned,
                     const struct aiBone *bone)
{
    const json_t *namesakes = json_object_get(loader->sources_named, bone->mName.data);
    mat4s bone_from_mesh = fbx_bone_from_mesh(loader, skinned, bone);
    size_t best = ROOT;
    float least = INFINITY;
    for (size_t i = 0; i < json_array_size(namesakes); i++) {
        size_t index = (size_t)json_integer_value(json_array_get(namesakes, i));
        const struct source *source = &loader->sources[index];
        float distance = distance_between(glms_mat4_mul(root_from_own(source), bone_from_mesh),
                                          root_from_own(skinned));
        if (source != skinned && distance < least) {
            best = index;
            least = distance;
        }
    }
    return best;
}
